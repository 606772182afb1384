#pragma once

#include "arm_compute/core/SelectionInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** The k largest or smallest elements along an axis, best first. Of equal ones the first comes first. */
class CLFOLD_API CLTopK : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input   Of any type but a complex one. A NaN is larger than +inf.
     *  @param values  Like the input, but with k along the axis. It is filled in if it is empty.
     *  @param indices Of the same shape: S32, U32 or S64. It is filled in, as S32, if it is empty.
     *  @param info    k, the axis, and which end is best. */
    void configure(const ICLTensor *input, ICLTensor *values, ICLTensor *indices, const TopKInfo &info)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, values, indices, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *values, ICLTensor *indices,
                   const TopKInfo &info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *values, const ITensorInfo *indices,
                           const TopKInfo &info)
    {
        return validate(CLKernelLibrary::get().profile(), input, values, indices, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *values,
                           const ITensorInfo *indices, const TopKInfo &info);
};
} // namespace clfold
