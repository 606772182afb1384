#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/DeviceProfile.h"
#include "arm_compute/core/Types.h"

#include <memory>
#include <set>

namespace clfold
{
/** The options of an OpenCL build. */
class CLBuildOptions
{
public:
    using StringSet = std::set<std::string>;

    void add_option(std::string option) { _options.insert(std::move(option)); }
    void add_option_if(bool condition, std::string option)
    {
        if (condition)
            add_option(std::move(option));
    }
    void add_option_if_else(bool condition, std::string if_true, std::string if_false)
    {
        add_option(std::move(condition ? if_true : if_false));
    }
    void add_options(const StringSet &options) { _options.insert(options.begin(), options.end()); }
    const StringSet &options() const { return _options; }

private:
    StringSet _options;
};

/** Names the folder of built programs for the whole process, in place of CLFOLD_CACHE_DIR or the user's own. Call it
 *  before the scheduler is set up. One that `clfold build` made is only read. An empty name turns the cache off. */
CLFOLD_API void set_program_cache(const std::string &folder);

/** Builds programs for one device of one context, each once, and keeps them on disk. Copies share the programs. Safe
 * from several threads. */
class CLFOLD_API CLCompileContext
{
public:
    /** Has no device; using it throws. */
    CLCompileContext() = default;
    /** Plans for the profile that CLFOLD_PROFILE names, within the device's limits; else for the device's own. */
    CLCompileContext(cl::Context context, const cl::Device &device);

    /** A context that shares these programs, but plans for @p profile, within the device's limits. */
    CLCompileContext with_profile(const DeviceProfile &profile) const;

    /** A new kernel from OpenCL C @p source. A failed build throws, with the compiler's log. */
    cl::Kernel create_kernel(const std::string &kernel_name, const std::string &source,
                             const CLBuildOptions::StringSet &options = {}) const;

    bool is_initialised() const { return _shared != nullptr; }
    cl::Context &context() const;
    const cl::Device &get_device() const;
    const DeviceProfile &profile() const { return _profile; }
    /** The device's name, and the profile's if plans are made for another. */
    std::string description() const;
    /** The largest work-group that @p kernel can run in. */
    size_t max_local_workgroup_size(const cl::Kernel &kernel) const;
    /** The local size of a kernel that has no hint: the driver chooses. */
    static cl::NDRange default_ndrange() { return cl::NullRange; }

    size_t num_built_programs() const;
    /** Drops the built programs. Kernels that were made from them stay valid. */
    void clear_programs_cache();

private:
    struct Shared;
    Shared &shared() const;

    std::shared_ptr<Shared> _shared;
    DeviceProfile _profile;
};
} // namespace clfold
