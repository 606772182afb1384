#pragma once

#include "arm_compute/core/CL/OpenCL.h"

namespace clfold
{
/** A buffer of values of one type, for users' own kernels. */
template <typename T>
class ICLArray
{
public:
    explicit ICLArray(size_t max_num_values) : _max_num_values(max_num_values) {}
    virtual ~ICLArray() = default;

    virtual const cl::Buffer &cl_buffer() const = 0;
    size_t max_num_values() const { return _max_num_values; }

private:
    size_t _max_num_values;
};
} // namespace clfold
