#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** The index of the first largest or smallest element along an axis, which it drops. */
class CLFOLD_API CLArgMinMaxLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  Of any real type but S16.
     *  @param axis   In [-rank, 6), where the rank leaves out trailing lengths of 1, as in ACL.
     *  @param output S32, U32 or S64. An empty info is filled in, as S32.
     *  @param op     ARG_IDX_MAX or ARG_IDX_MIN. */
    void configure(const ICLTensor *input, int axis, ICLTensor *output, const ReductionOperation &op)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, axis, output, op);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, int axis, ICLTensor *output,
                   const ReductionOperation &op);

    static Status validate(const ITensorInfo *input, int axis, const ITensorInfo *output, const ReductionOperation &op)
    {
        return validate(CLKernelLibrary::get().profile(), input, axis, output, op);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, int axis, const ITensorInfo *output,
                           const ReductionOperation &op);
};
} // namespace clfold
