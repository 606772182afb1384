#include "src/opencl/ProgramBuilder.h"

#include "src/opencl/Driver.h"
#include "src/opencl/EmbeddedSources.h"
#include "src/opencl/ProgramFiles.h"

namespace clfold::detail
{
namespace
{
cl::Program compile(const cl::Context &context, const cl::Device &device, const std::string &source,
                    const std::string &options)
{
    const char *lines = source.c_str();
    cl::Program program(CL_VALUE(clCreateProgramWithSource, context(), 1U, &lines, nullptr));
    try
    {
        CL_CALL(clBuildProgram, program(), 1, &device(), options.c_str(), nullptr, nullptr);
    }
    catch (const cl::Error &error)
    {
        throw DriverError(error.err(),
                          text("cannot build a program for ", ask<std::string>(device, CL_DEVICE_NAME), ": ",
                               describe(error), "\n",
                               CL_INFO(std::string, clGetProgramBuildInfo, program(), device(), CL_PROGRAM_BUILD_LOG),
                               "\nIts options: ", options));
    }
    return program;
}

/** Some drivers compile only when a kernel is made. */
void make_every_kernel(cl::Program &program)
{
    cl_uint count = 0;
    CL_CALL(clCreateKernelsInProgram, program(), 0, nullptr, &count);
    std::vector<cl::Kernel> kernels(count);
    if (count > 0)
        CL_CALL(clCreateKernelsInProgram, program(), count, &kernels.front()(), nullptr);
}

/** Null if the driver does not take the binary. */
cl::Program restore(const cl::Context &context, const cl::Device &device, const ProgramFiles::Binary &binary,
                    const std::string &options)
{
    try
    {
        const size_t size = binary.size();
        const unsigned char *bytes = binary.data();
        cl::Program program(CL_VALUE(clCreateProgramWithBinary, context(), 1U, &device(), &size, &bytes, nullptr));
        CL_CALL(clBuildProgram, program(), 1, &device(), options.c_str(), nullptr, nullptr);
        make_every_kernel(program);
        return program;
    }
    catch (const cl::Error &)
    {
        return {};
    }
}

void save(const ProgramFiles &files, const std::string &key, cl::Program &program)
{
    make_every_kernel(program);
    std::vector<ProgramFiles::Binary> binaries;
    std::vector<unsigned char *> places;
    for (const size_t size : CL_INFO(std::vector<size_t>, clGetProgramInfo, program(), CL_PROGRAM_BINARY_SIZES))
        places.push_back(binaries.emplace_back(size).data());
    CL_CALL(clGetProgramInfo, program(), CL_PROGRAM_BINARIES, places.size() * sizeof(void *), places.data(), nullptr);
    for (const ProgramFiles::Binary &binary : binaries)
        if (!binary.empty()) // of the context's devices, it was built for one
            files.store(key, binary);
}

} // namespace

cl::Program build_program(const cl::Context &context, const cl::Device &device, const std::string &top_source,
                          std::string options)
{
    // Without this a mean of equal values can be off in its last bit.
    if ((ask<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0)
        options += "-cl-fp32-correctly-rounded-divide-sqrt";
    const std::string source = with_embedded_files(top_source);
    const std::string key =
        text(ask<std::string>(device, CL_DEVICE_NAME), '\n', ask<std::string>(device, CL_DEVICE_VERSION), '\n',
             ask<std::string>(device, CL_DRIVER_VERSION), '\n', options, '\n', digest_of(source));
    // A source that includes files of its own can change while its key does not.
    const ProgramFiles files(source.find("#include") == std::string::npos ? ProgramFiles::chosen_folder() : "");
    const ProgramFiles::Binary binary = files.load(key);
    cl::Program program = binary.empty() ? cl::Program() : restore(context, device, binary, options);
    if (program() != nullptr)
        return program;
    program = compile(context, device, source, options);
    if (files.is_filling())
        save(files, key, program);
    else if (files.is_writable())
        status_of([&] { save(files, key, program); });
    return program;
}
} // namespace clfold::detail
