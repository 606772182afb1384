#pragma once

#include "arm_compute/core/CL/OpenCL.h"

namespace clfold
{
/** Makes the buffers of a memory manager's pools. */
class CLFOLD_API IAllocator
{
public:
    virtual ~IAllocator() = default;
    virtual cl::Buffer make_buffer(size_t bytes) = 0;
};
} // namespace clfold
