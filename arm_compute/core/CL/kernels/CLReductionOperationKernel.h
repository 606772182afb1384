#pragma once

#include "arm_compute/core/CL/kernels/CLStageKernel.h"

namespace clfold
{
/** Reduces one axis, which it keeps, in one launch: with no workspace, so a few outputs cannot fill a large device. */
class CLFOLD_API CLReductionOperationKernel : public CLStageKernel
{
public:
    /** @param context Builds the program.
     *  @param input   As for CLReductionOperation.
     *  @param output  The input's type, or S32, U32 or S64 for an index. An empty info is filled in.
     *  @param axis    0 to 5.
     *  @param op      The operation.
     *  @param width   If not 0, the divisor of a mean along axis 0. */
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, unsigned int axis,
                   ReductionOperation op, unsigned int width = 0);
    void configure(const ICLTensor *input, ICLTensor *output, unsigned int axis, ReductionOperation op,
                   unsigned int width = 0)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, axis, op, width);
    }

    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           unsigned int axis, ReductionOperation op, unsigned int width = 0);
    static Status validate(const ITensorInfo *input, const ITensorInfo *output, unsigned int axis,
                           ReductionOperation op, unsigned int width = 0)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, axis, op, width);
    }
};
} // namespace clfold
