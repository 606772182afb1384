#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"

namespace clfold
{
/** Holds the compile context that configure() uses when it is given none. CLScheduler sets it up. */
class CLFOLD_API CLKernelLibrary
{
public:
    static CLKernelLibrary &get();

    /** The path is not used: the kernels are inside the library. */
    void init(const std::string &kernel_path, cl::Context context, const cl::Device &device);

    CLCompileContext &get_compile_context() { return _compile_context; }
    cl::Context &context() { return _compile_context.context(); }
    const cl::Device &get_device() const { return _compile_context.get_device(); }
    /** What validate() judges against when it is given no profile: the device's, else plain OpenCL 1.2. */
    const DeviceProfile &profile() const { return _compile_context.profile(); }
    static cl::NDRange default_ndrange() { return CLCompileContext::default_ndrange(); }
    void clear_programs_cache() { _compile_context.clear_programs_cache(); }

private:
    CLKernelLibrary() = default;

    CLCompileContext _compile_context;
};
} // namespace clfold
