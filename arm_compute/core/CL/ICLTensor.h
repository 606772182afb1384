#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/ITensor.h"

namespace clfold
{
/** A tensor in an OpenCL buffer. */
class CLFOLD_API ICLTensor : public ITensor
{
public:
    /** The buffer that info()'s offset counts from; null until it is allocated. */
    virtual const cl::Buffer &cl_buffer() const = 0;

    /** Makes buffer() point at the memory. Without @p blocking, finish the queue before using it. */
    virtual void map(cl::CommandQueue &queue, bool blocking = true) = 0;
    virtual void unmap(cl::CommandQueue &queue) = 0;
};
} // namespace clfold
