#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** The sums of the products of two tensors, over any axes. */
class CLFOLD_API CLDot : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param x         F32, F16, BFLOAT16 or F64; or complex F32 or F64.
     *  @param y         Of the same type. Each of its lengths is x's or 1.
     *  @param output    x's shape without the axes, in a float type. What its info leaves empty is filled in.
     *  @param axes      Each in [-rank, 6). None means all.
     *  @param conjugate Whether a complex @p x is conjugated first. */
    void configure(const ICLTensor *x, const ICLTensor *y, ICLTensor *output, const Coordinates &axes = Coordinates(0),
                   bool conjugate = false)
    {
        configure(CLKernelLibrary::get().get_compile_context(), x, y, output, axes, conjugate);
    }
    void configure(const CLCompileContext &context, const ICLTensor *x, const ICLTensor *y, ICLTensor *output,
                   const Coordinates &axes = Coordinates(0), bool conjugate = false);

    static Status validate(const ITensorInfo *x, const ITensorInfo *y, const ITensorInfo *output,
                           const Coordinates &axes = Coordinates(0), bool conjugate = false)
    {
        return validate(CLKernelLibrary::get().profile(), x, y, output, axes, conjugate);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *x, const ITensorInfo *y,
                           const ITensorInfo *output, const Coordinates &axes = Coordinates(0), bool conjugate = false);
};
} // namespace clfold
