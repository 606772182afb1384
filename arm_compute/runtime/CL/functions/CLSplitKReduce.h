#pragma once

#include "arm_compute/core/ReduceInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Adds up the partitions of a split matrix product: alpha * sum + beta * source, rounded once. */
class CLFOLD_API CLSplitKReduce : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param partials Of any type that CLReduce's SUM takes. Its strides are the leading dimension and the
     *                  partition stride.
     *  @param source   Of the output's shape and type; it may be the output. It may be null if beta is 0.
     *  @param output   The partials' shape without the partitions, in any type that CLReduce's SUM gives for them.
     *  @param info     The partitions' axis, the accumulator's type, alpha and beta. */
    void configure(const ICLTensor *partials, const ICLTensor *source, ICLTensor *output, const SplitKInfo &info = {})
    {
        configure(CLKernelLibrary::get().get_compile_context(), partials, source, output, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *partials, const ICLTensor *source,
                   ICLTensor *output, const SplitKInfo &info = {});

    static Status validate(const ITensorInfo *partials, const ITensorInfo *source, const ITensorInfo *output,
                           const SplitKInfo &info = {})
    {
        return validate(CLKernelLibrary::get().profile(), partials, source, output, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *partials, const ITensorInfo *source,
                           const ITensorInfo *output, const SplitKInfo &info = {});
};
} // namespace clfold
