#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** The mean over some axes, rounded once. */
class CLFOLD_API CLReduceMean : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input     As for CLReduce, but not S16.
     *  @param axes      One or more, each in [-rank, rank), where the rank leaves out trailing 1s, as in ACL.
     *  @param keep_dims Whether the axes stay, with length 1.
     *  @param output    The input's type. An empty info is filled in. */
    void configure(const ICLTensor *input, const Coordinates &axes, bool keep_dims, ICLTensor *output)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, axes, keep_dims, output);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, const Coordinates &axes, bool keep_dims,
                   ICLTensor *output);

    static Status validate(const ITensorInfo *input, const Coordinates &axes, bool keep_dims, const ITensorInfo *output)
    {
        return validate(CLKernelLibrary::get().profile(), input, axes, keep_dims, output);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const Coordinates &axes,
                           bool keep_dims, const ITensorInfo *output);
};
} // namespace clfold
