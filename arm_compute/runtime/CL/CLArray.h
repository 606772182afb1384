#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"

namespace clfold
{
/** An allocated ICLArray in the scheduler's context. */
template <typename T>
class CLArray : public ICLArray<T>
{
public:
    explicit CLArray(size_t max_num_values) : ICLArray<T>(max_num_values)
    {
        _bytes.allocator()->init(TensorInfo(TensorShape(sizeof(T), max_num_values), 1, DataType::U8));
        _bytes.allocator()->allocate();
    }

    const cl::Buffer &cl_buffer() const override { return _bytes.cl_buffer(); }
    void map(bool blocking = true) { _bytes.map(blocking); }
    void unmap() { _bytes.unmap(); }
    /** The mapped values, or null. */
    T *buffer() const { return reinterpret_cast<T *>(_bytes.buffer()); }

private:
    CLTensor _bytes;
};
} // namespace clfold
