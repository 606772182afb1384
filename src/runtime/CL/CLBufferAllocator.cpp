#include "arm_compute/runtime/CL/CLBufferAllocator.h"

#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "src/opencl/Driver.h"

namespace clfold
{
cl::Buffer CLBufferAllocator::make_buffer(size_t bytes)
{
    return detail::allocate_scratch(CLKernelLibrary::get().context(), bytes);
}
} // namespace clfold
