#include "src/opencl/ProgramBuilder.h"

#include "src/opencl/CLError.h"
#include "src/opencl/EmbeddedSources.h"
#include "src/opencl/ProgramFiles.h"

namespace clfold::detail
{
namespace
{
cl::Program compile(const cl::Context &context, const cl::Device &device, const std::string &source,
                    const std::string &options)
{
    cl::Program program(context, source);
    try
    {
        program.build({device}, options.c_str());
    }
    catch (const cl::Error &error)
    {
        throw DriverError(error.err(),
                          text("cannot build a program for ", device.getInfo<CL_DEVICE_NAME>(), ": ", describe(error),
                               "\n", program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device), "\nIts options: ", options));
    }
    return program;
}

/** Some drivers compile only when a kernel is made. */
void make_every_kernel(cl::Program &program)
{
    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
}

/** Null if the driver does not take the binary. */
cl::Program restore(const cl::Context &context, const cl::Device &device, const ProgramFiles::Binary &binary,
                    const std::string &options)
{
    try
    {
        cl::Program program(context, {device}, {binary});
        program.build({device}, options.c_str());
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
    for (const ProgramFiles::Binary &binary : program.getInfo<CL_PROGRAM_BINARIES>())
        if (!binary.empty()) // of the context's devices, it was built for one
            files.store(key, binary);
}

} // namespace

cl::Program build_program(const cl::Context &context, const cl::Device &device, const std::string &top_source,
                          std::string options)
{
    // Without this a mean of equal values can be off in its last bit.
    if ((device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0)
        options += "-cl-fp32-correctly-rounded-divide-sqrt";
    const std::string source = with_embedded_files(top_source);
    const std::string key = text(device.getInfo<CL_DEVICE_NAME>(), '\n', device.getInfo<CL_DEVICE_VERSION>(), '\n',
                                 device.getInfo<CL_DRIVER_VERSION>(), '\n', options, '\n', digest_of(source));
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
