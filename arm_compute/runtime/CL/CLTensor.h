#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensorAllocator.h"

namespace clfold
{
/** A tensor with a buffer of its own, allocated before or after configure(). Functions keep its address, and
 *  refuse to run once it is destroyed, moved from or assigned to. */
class CLTensor : public ICLTensor
{
public:
    CLTensorAllocator *allocator() { return &_allocator; }

    TensorInfo *info() const override { return &_allocator.info(); }
    const cl::Buffer &cl_buffer() const override { return _allocator.cl_data(); }
    uint64_t buffer_version() const override { return _allocator.version(); }
    uint8_t *buffer() const override { return _allocator.data(); }

    void map(cl::CommandQueue &queue, bool blocking = true) override { _allocator.map(queue, blocking); }
    void unmap(cl::CommandQueue &queue) override { _allocator.unmap(queue); }
    /** Maps on the scheduler's queue, after all that was enqueued there. */
    void map(bool blocking = true) { map(CLScheduler::get().queue(), blocking); }
    void unmap() { unmap(CLScheduler::get().queue()); }

private:
    mutable CLTensorAllocator _allocator;
};
} // namespace clfold
