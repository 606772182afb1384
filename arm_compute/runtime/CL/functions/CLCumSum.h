#pragma once

#include "arm_compute/core/SelectionInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Running sums along an axis. */
class CLFOLD_API CLCumSum : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  Floats or integers.
     *  @param output Of the input's shape, in a type that its sum can have. It is filled in if it is empty, and may be
     *                the input.
     *  @param info   The axis, and whether the sums are exclusive or start from the end. */
    void configure(const ICLTensor *input, ICLTensor *output, const CumSumInfo &info = {})
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                   const CumSumInfo &info = {});

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const CumSumInfo &info = {})
    {
        return validate(CLKernelLibrary::get().profile(), input, output, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           const CumSumInfo &info = {});
};
} // namespace clfold
