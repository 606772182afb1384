#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** ACL's L2 normalisation: x / sqrt(max(sum(x^2), epsilon)). */
class CLFOLD_API CLL2NormalizeLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input   F32, F16, BFLOAT16 or F64.
     *  @param output  Of the input's shape and type, and filled in if it is empty. It may be the input.
     *  @param axis    A dimension. A negative one wraps modulo 3.
     *  @param epsilon The least sum of squares. */
    void configure(const ICLTensor *input, ICLTensor *output, int axis, float epsilon = 1e-12F)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, axis, epsilon);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, int axis,
                   float epsilon = 1e-12F);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, int axis, float epsilon = 1e-12F)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, axis, epsilon);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output, int axis,
                           float epsilon = 1e-12F);
};
} // namespace clfold
