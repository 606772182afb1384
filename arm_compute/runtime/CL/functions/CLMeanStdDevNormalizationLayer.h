#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** ACL's layer norm along dimension 0, with no scale or bias. */
class CLFOLD_API CLMeanStdDevNormalizationLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input   F32, F16, BFLOAT16 or F64.
     *  @param output  Of the input's shape and type, and filled in if it is empty. Null means in place.
     *  @param epsilon Added to the variance. */
    void configure(ICLTensor *input, ICLTensor *output = nullptr, float epsilon = 1e-8F)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, epsilon);
    }
    void configure(const CLCompileContext &context, ICLTensor *input, ICLTensor *output = nullptr,
                   float epsilon = 1e-8F);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output = nullptr, float epsilon = 1e-8F)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, epsilon);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output = nullptr,
                           float epsilon = 1e-8F);
};
} // namespace clfold
