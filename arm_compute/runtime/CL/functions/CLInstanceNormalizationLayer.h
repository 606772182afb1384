#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** ACL's instance norm, over the width and height of the input's layout. */
class CLFOLD_API CLInstanceNormalizationLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input   F32, F16, BFLOAT16 or F64, in NCHW or NHWC.
     *  @param output  Of the input's shape and type, and filled in if it is empty. Null means in place.
     *  @param gamma   What the result is multiplied by.
     *  @param beta    What is then added.
     *  @param epsilon Added to the variance.
     *  @param use_mixed_precision Has no effect: F16 always accumulates in F32. */
    void configure(ICLTensor *input, ICLTensor *output, float gamma = 1.0F, float beta = 0.0F, float epsilon = 1e-12F,
                   bool use_mixed_precision = true)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, gamma, beta, epsilon,
                  use_mixed_precision);
    }
    void configure(const CLCompileContext &context, ICLTensor *input, ICLTensor *output, float gamma = 1.0F,
                   float beta = 0.0F, float epsilon = 1e-12F, bool use_mixed_precision = true);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, float gamma = 1.0F, float beta = 0.0F,
                           float epsilon = 1e-12F, bool use_mixed_precision = true)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, gamma, beta, epsilon, use_mixed_precision);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           float gamma = 1.0F, float beta = 0.0F, float epsilon = 1e-12F,
                           bool use_mixed_precision = true);
};
} // namespace clfold
