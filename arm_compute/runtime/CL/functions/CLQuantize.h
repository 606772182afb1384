#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** 8-bit codes, with a scale for each slice that comes from its own range. Each output is filled in if it is empty. */
class CLFOLD_API CLQuantize : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input       Floats.
     *  @param codes       Of the input's shape: S8, or U8 with zero points.
     *  @param scales      F32, of the shape of the kept axes: max|x| / 127, or the range / 255 with zero points.
     *  @param zero_points Null, or U8 of the scales' shape, as in ONNX's DynamicQuantizeLinear.
     *  @param info        The slices. */
    void configure(const ICLTensor *input, ICLTensor *codes, ICLTensor *scales, ICLTensor *zero_points = nullptr,
                   const QuantizeInfo &info = {})
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, codes, scales, zero_points, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *codes, ICLTensor *scales,
                   ICLTensor *zero_points = nullptr, const QuantizeInfo &info = {});

    static Status validate(const ITensorInfo *input, const ITensorInfo *codes, const ITensorInfo *scales,
                           const ITensorInfo *zero_points = nullptr, const QuantizeInfo &info = {})
    {
        return validate(CLKernelLibrary::get().profile(), input, codes, scales, zero_points, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *codes,
                           const ITensorInfo *scales, const ITensorInfo *zero_points = nullptr,
                           const QuantizeInfo &info = {});
};
} // namespace clfold
