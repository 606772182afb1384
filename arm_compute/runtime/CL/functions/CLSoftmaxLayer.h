#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** ACL's softmax. */
class CLFOLD_API CLSoftmaxLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  F32, F16, BFLOAT16, F64, QASYMM8 or QASYMM8_SIGNED.
     *  @param output Of the input's shape and type, and filled in if it is empty. It may be the input.
     *  @param beta   What the input is multiplied by.
     *  @param axis   In [-rank, rank), where the rank leaves out trailing lengths of 1, as in ACL. */
    void configure(const ICLTensor *input, ICLTensor *output, float beta = 1.0F, int32_t axis = 0)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, beta, axis);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, float beta = 1.0F,
                   int32_t axis = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, float beta = 1.0F, int32_t axis = 0)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, beta, axis);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           float beta = 1.0F, int32_t axis = 0);
};

/** ACL's log-softmax. */
class CLFOLD_API CLLogSoftmaxLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** As CLSoftmaxLayer's. */
    void configure(const ICLTensor *input, ICLTensor *output, float beta = 1.0F, int32_t axis = 0)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, beta, axis);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, float beta = 1.0F,
                   int32_t axis = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, float beta = 1.0F, int32_t axis = 0)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, beta, axis);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           float beta = 1.0F, int32_t axis = 0);
};
} // namespace clfold
