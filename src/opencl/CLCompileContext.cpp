#include "arm_compute/core/CL/CLCompileContext.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "src/opencl/Driver.h"
#include "src/opencl/ProgramBuilder.h"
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

} // namespace

void set_program_cache(const std::string &folder)
{
    detail::ProgramFiles::choose_folder(folder);
}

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
            cached->program = detail::build_program(context(), get_device(), source, joined);
        return cl::Kernel(CL_VALUE(clCreateKernel, cached->program(), kernel_name.c_str()));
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
    return detail::call_driver(
        [&] { return CL_INFO(size_t, clGetKernelWorkGroupInfo, kernel(), get_device()(), CL_KERNEL_WORK_GROUP_SIZE); },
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
