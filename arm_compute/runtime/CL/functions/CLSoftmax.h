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

    /** @param input  Floats or quantized codes.
     *  @param mask   Null, or BOOL, F32 or of the input's float type. Each of its lengths is the input's or 1.
     *                Where it is false or -inf, an element is left out.
     *  @param output Of the input's shape, in its type, F32 or any quantized type, and filled in if it is empty.
     *                It may be the input. docs/semantics.md gives its default quantization.
     *  @param info   The axes, beta, and whether it is causal or gives the logarithm.
     *  @param lengths Null, or S32: the elements of each row that are not left out. It broadcasts against the axes that
     *                are kept, and may have a length of 1 in the place of the softmax's own. */
    void configure(const ICLTensor *input, const ICLTensor *mask, ICLTensor *output, const SoftmaxInfo &info = {},
                   const ICLTensor *lengths = nullptr)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, mask, output, info, lengths);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *mask, ICLTensor *output,
                   const SoftmaxInfo &info = {}, const ICLTensor *lengths = nullptr);

    static Status validate(const ITensorInfo *input, const ITensorInfo *mask, const ITensorInfo *output,
                           const SoftmaxInfo &info = {}, const ITensorInfo *lengths = nullptr)
    {
        return validate(CLKernelLibrary::get().profile(), input, mask, output, info, lengths);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *mask,
                           const ITensorInfo *output, const SoftmaxInfo &info = {},
                           const ITensorInfo *lengths = nullptr);
};
} // namespace clfold
