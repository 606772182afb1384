#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "src/core/Require.h"
#include "src/opencl/Borrowed.h"

namespace clfold::detail
{
/** Just an info and a buffer, for tensors that the host never looks at. It takes no reference to the buffer. */
class BufferTensor : public ICLTensor
{
public:
    void bind(const TensorInfo &info, cl_mem buffer)
    {
        _info = info;
        _buffer.borrow(buffer);
    }

    TensorInfo *info() const override { return &_info; }
    const cl::Buffer &cl_buffer() const override { return _buffer; }
    uint8_t *buffer() const override { return nullptr; }
    void map(cl::CommandQueue & /*queue*/, bool /*blocking*/) override { refuse("this tensor cannot be mapped"); }
    void unmap(cl::CommandQueue & /*queue*/) override {}

private:
    mutable TensorInfo _info;
    Borrowed<cl::Buffer> _buffer;
};
} // namespace clfold::detail
