#include "arm_compute/core/CL/CLCompileContext.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "src/opencl/CLError.h"
#include "src/opencl/EmbeddedSources.h"
#include "src/opencl/ProgramFiles.h"

#include <map>
#include <mutex>

namespace clfold
{
namespace
{
/** Has its own lock, so that one build does not hold up the users of other programs. */
struct CachedProgram
{
    std::mutex mutex;
    cl::Program program;
};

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
        throw detail::DriverError(
            error.err(),
            detail::text("cannot build a program for ", device.getInfo<CL_DEVICE_NAME>(), ": ", detail::describe(error),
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
cl::Program restore(const cl::Context &context, const cl::Device &device, const detail::ProgramFiles::Binary &binary,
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

void save(const detail::ProgramFiles &files, const std::string &key, cl::Program &program)
{
    make_every_kernel(program);
    for (const detail::ProgramFiles::Binary &binary : program.getInfo<CL_PROGRAM_BINARIES>())
        if (!binary.empty()) // of the context's devices, it was built for one
            files.store(key, binary);
}

cl::Program build(const cl::Context &context, const cl::Device &device, const std::string &top_source,
                  std::string options)
{
    // Without this a mean of equal values can be off in its last bit.
    if ((device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0)
        options += "-cl-fp32-correctly-rounded-divide-sqrt";
    const std::string source = detail::with_embedded_files(top_source);
    const std::string key =
        detail::text(device.getInfo<CL_DEVICE_NAME>(), '\n', device.getInfo<CL_DEVICE_VERSION>(), '\n',
                     device.getInfo<CL_DRIVER_VERSION>(), '\n', options, '\n', detail::digest_of(source));
    // A source that includes files of its own can change while its key does not.
    const detail::ProgramFiles files(source.find("#include") == std::string::npos ? detail::ProgramFiles::usual_folder()
                                                                                  : "");
    const detail::ProgramFiles::Binary binary = files.load(key);
    cl::Program program = binary.empty() ? cl::Program() : restore(context, device, binary, options);
    if (program() != nullptr)
        return program;
    program = compile(context, device, source, options);
    if (files.is_on())
        detail::status_of([&] { save(files, key, program); });
    return program;
}
} // namespace

struct CLCompileContext::Shared
{
    cl::Context context;
    cl::Device device;
    DeviceProfile device_profile;
    std::mutex mutex;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<CachedProgram>> programs;
};

CLCompileContext::CLCompileContext(cl::Context context, const cl::Device &device) : _shared(std::make_shared<Shared>())
{
    detail::require(context() != nullptr && device() != nullptr,
                    "a compile context needs an OpenCL context and a device");
    _shared->context = std::move(context);
    _shared->device = device;
    _shared->device_profile = query_device_profile(device);
    const char *const named = std::getenv("CLFOLD_PROFILE");
    const bool own = named == nullptr || *named == '\0';
    _profile = own ? _shared->device_profile : DeviceProfile::load(named).within(_shared->device_profile);
}

CLCompileContext CLCompileContext::with_profile(const DeviceProfile &profile) const
{
    CLCompileContext copy = *this;
    copy._profile = profile.within(shared().device_profile);
    return copy;
}

cl::Kernel CLCompileContext::create_kernel(const std::string &kernel_name, const std::string &source,
                                           const CLBuildOptions::StringSet &options) const
{
    std::string joined;
    for (const std::string &option : options)
        joined.append(option).append(" ");

    std::unique_lock all_programs(shared().mutex);
    std::shared_ptr<CachedProgram> &slot = shared().programs[{joined, source}];
    if (!slot)
        slot = std::make_shared<CachedProgram>();
    const std::shared_ptr<CachedProgram> cached = slot;
    all_programs.unlock();

    const auto create = [&] {
        const std::lock_guard this_program(cached->mutex);
        if (cached->program() == nullptr)
            cached->program = build(context(), get_device(), source, joined);
        return cl::Kernel(cached->program, kernel_name.c_str());
    };
    return detail::call_driver(create, "create the kernel '", kernel_name, "'");
}

cl::Context &CLCompileContext::context() const
{
    return shared().context;
}

const cl::Device &CLCompileContext::get_device() const
{
    return shared().device;
}

std::string CLCompileContext::description() const
{
    const std::string &device = shared().device_profile.name;
    return _profile.name == device ? device : device + ", with the plans of " + _profile.name;
}

size_t CLCompileContext::max_local_workgroup_size(const cl::Kernel &kernel) const
{
    return detail::call_driver([&] { return kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(get_device()); },
                               "query a kernel's work-group size");
}

size_t CLCompileContext::num_built_programs() const
{
    const std::lock_guard lock(shared().mutex);
    return shared().programs.size();
}

void CLCompileContext::clear_programs_cache()
{
    if (!is_initialised())
        return;
    const std::lock_guard lock(shared().mutex);
    shared().programs.clear();
}

CLCompileContext::Shared &CLCompileContext::shared() const
{
    detail::require(is_initialised(), "OpenCL is not set up: call CLScheduler::get().default_init() first");
    return *_shared;
}
} // namespace clfold
