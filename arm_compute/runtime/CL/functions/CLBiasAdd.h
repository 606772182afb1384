#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Adds a bias along one axis, and then applies an activation. */
class CLFOLD_API CLBiasAdd : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input      F32, F16, BFLOAT16 or F64.
     *  @param bias       One value for each place along the axis, in F32 or the input's type. Another shape broadcasts.
     *  @param output     Of the input's shape, in its type or F32, and filled in if it is empty. It may be the input.
     *  @param axis       In [-rank, 6): 0 for NHWC, 2 for NCHW.
     *  @param activation Applied before the result is rounded. */
    void configure(const ICLTensor *input, const ICLTensor *bias, ICLTensor *output, int axis = 0,
                   Activation activation = Activation::NONE)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, bias, output, axis, activation);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *bias, ICLTensor *output,
                   int axis = 0, Activation activation = Activation::NONE);

    static Status validate(const ITensorInfo *input, const ITensorInfo *bias, const ITensorInfo *output, int axis = 0,
                           Activation activation = Activation::NONE)
    {
        return validate(CLKernelLibrary::get().profile(), input, bias, output, axis, activation);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *bias,
                           const ITensorInfo *output, int axis = 0, Activation activation = Activation::NONE);
};
} // namespace clfold
