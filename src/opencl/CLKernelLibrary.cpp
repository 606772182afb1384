#include "arm_compute/core/CL/CLKernelLibrary.h"

namespace clfold
{
CLKernelLibrary &CLKernelLibrary::get()
{
    // Never destroyed: at exit the driver may be gone already, and static function objects may not.
    static auto *const library = new CLKernelLibrary();
    return *library;
}

void CLKernelLibrary::init(const std::string & /*kernel_path*/, cl::Context context, const cl::Device &device)
{
    if (!_compile_context.is_initialised() || this->context()() != context() || get_device()() != device())
        _compile_context = CLCompileContext(std::move(context), device);
}
} // namespace clfold
