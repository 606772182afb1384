#pragma once

#include "arm_compute/core/ReduceInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Reduces any set of axes of a tensor, in one pass over it. */
class CLFOLD_API CLReduce : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  Of any real type, or complex F32 or F64.
     *  @param output Of a type that docs/operations.md lists for the input. What its info leaves empty is filled in.
     *  @param info   The operation, the axes and the options. */
    void configure(const ICLTensor *input, ICLTensor *output, const ReduceInfo &info)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, const ReduceInfo &info);

    /** For MIN_MAX, MIN_WITH_INDEX, MAX_WITH_INDEX and MEAN_VARIANCE. Each output is what its own reduction would give,
     *  but that a minimum and a maximum have one type and quantization. They take no alpha or beta. */
    void configure(const ICLTensor *input, ICLTensor *first, ICLTensor *second, const ReduceInfo &info)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, first, second, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *first, ICLTensor *second,
                   const ReduceInfo &info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const ReduceInfo &info)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           const ReduceInfo &info);
    static Status validate(const ITensorInfo *input, const ITensorInfo *first, const ITensorInfo *second,
                           const ReduceInfo &info)
    {
        return validate(CLKernelLibrary::get().profile(), input, first, second, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *first,
                           const ITensorInfo *second, const ReduceInfo &info);
};
} // namespace clfold
