#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** ACL's pooling over the width and the height. */
class CLFOLD_API CLPoolingLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input   Floats, QASYMM8 or QASYMM8_SIGNED. L2 takes only floats.
     *  @param output  Of the input's type, with any quantization. It is filled in if it is empty.
     *  @param info    The windows. With CEIL, a last one that starts in the padding is kept.
     *  @param indices Null or, for MAX, U32 of the output's shape: where the first maximum is in a dense batch item. */
    void configure(const ICLTensor *input, ICLTensor *output, const PoolingLayerInfo &info,
                   ICLTensor *indices = nullptr)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, info, indices);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                   const PoolingLayerInfo &info, ICLTensor *indices = nullptr);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const PoolingLayerInfo &info,
                           const ITensorInfo *indices = nullptr)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, info, indices);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           const PoolingLayerInfo &info, const ITensorInfo *indices = nullptr);
};
} // namespace clfold
