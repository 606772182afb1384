#pragma once

#include "arm_compute/runtime/IAllocator.h"

namespace clfold
{
/** Allocates in the scheduler's context. */
class CLFOLD_API CLBufferAllocator : public IAllocator
{
public:
    cl::Buffer make_buffer(size_t bytes) override;
};
} // namespace clfold
