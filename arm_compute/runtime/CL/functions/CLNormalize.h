#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Layer, RMS, L2, instance or group normalisation of input + residual, then a scale and a bias. */
class CLFOLD_API CLNormalize : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input    Floats or quantized codes.
     *  @param scale    Null, or F32 or of the input's float type. The kind of normalisation gives its shape;
     *                  any other broadcasts.
     *  @param bias     Likewise.
     *  @param output   Of the input's shape, in its type, F32 or any quantized type, and filled in if it is empty.
     *                  It may be the input.
     *  @param info     The kind, the axes, epsilon and the groups.
     *  @param residual Null, or of the input's type. Each of its lengths is the input's or 1.
     *  @param sum      Null, or where input + residual is written. It may be either of them. */
    void configure(const ICLTensor *input, const ICLTensor *scale, const ICLTensor *bias, ICLTensor *output,
                   const NormalizeInfo &info = {}, const ICLTensor *residual = nullptr, ICLTensor *sum = nullptr)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, scale, bias, output, info, residual, sum);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *scale,
                   const ICLTensor *bias, ICLTensor *output, const NormalizeInfo &info = {},
                   const ICLTensor *residual = nullptr, ICLTensor *sum = nullptr);

    static Status validate(const ITensorInfo *input, const ITensorInfo *scale, const ITensorInfo *bias,
                           const ITensorInfo *output, const NormalizeInfo &info = {},
                           const ITensorInfo *residual = nullptr, const ITensorInfo *sum = nullptr)
    {
        return validate(CLKernelLibrary::get().profile(), input, scale, bias, output, info, residual, sum);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *scale,
                           const ITensorInfo *bias, const ITensorInfo *output, const NormalizeInfo &info = {},
                           const ITensorInfo *residual = nullptr, const ITensorInfo *sum = nullptr);
};
} // namespace clfold
