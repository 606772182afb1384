#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Reduces one axis. */
class CLFOLD_API CLReductionOperation : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input     As for CLReduce, but not S16, nor QASYMM8 for SUM_SQUARE.
     *  @param output    The input's type, or S32, U32 or S64 for an index. An empty info is filled in.
     *  @param axis      0 to 5.
     *  @param op        The operation.
     *  @param keep_dims Whether the axis stays, with length 1. */
    void configure(const ICLTensor *input, ICLTensor *output, unsigned int axis, ReductionOperation op,
                   bool keep_dims = true)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, axis, op, keep_dims);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, unsigned int axis,
                   ReductionOperation op, bool keep_dims = true);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, unsigned int axis,
                           ReductionOperation op, bool keep_dims = true)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, axis, op, keep_dims);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           unsigned int axis, ReductionOperation op, bool keep_dims = true);
};
} // namespace clfold
