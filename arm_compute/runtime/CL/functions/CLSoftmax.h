#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Softmax or log-softmax of beta * input + mask, over any axes. */
class CLFOLD_API CLSoftmax : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  F32, F16, BFLOAT16, F64, QASYMM8 or QASYMM8_SIGNED.
     *  @param mask   Null, or F32 or of the input's float type. Each of its lengths is the input's or 1.
     *  @param output Of the input's shape and type, and filled in if it is empty. It may be the input.
     *                Its quantization is fixed: see docs/semantics.md.
     *  @param info   The axes, beta, and whether to give the logarithm. */
    void configure(const ICLTensor *input, const ICLTensor *mask, ICLTensor *output, const SoftmaxInfo &info = {})
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, mask, output, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *mask, ICLTensor *output,
                   const SoftmaxInfo &info = {});

    static Status validate(const ITensorInfo *input, const ITensorInfo *mask, const ITensorInfo *output,
                           const SoftmaxInfo &info = {})
    {
        return validate(CLKernelLibrary::get().profile(), input, mask, output, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *mask,
                           const ITensorInfo *output, const SoftmaxInfo &info = {});
};
} // namespace clfold
