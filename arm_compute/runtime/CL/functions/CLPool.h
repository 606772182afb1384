#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** The maximum, the mean or the root mean square of each window along one to three axes, as in ONNX. */
class CLFOLD_API CLPool : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  Of a float or an 8-bit type.
     *  @param output Of a type that `max`, `mean` or `l2` can give. What its info leaves empty is filled in.
     *  @param info   The windows. */
    void configure(const ICLTensor *input, ICLTensor *output, const PoolInfo &info)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, const PoolInfo &info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output, const PoolInfo &info)
    {
        return validate(CLKernelLibrary::get().profile(), input, output, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                           const PoolInfo &info);
};
} // namespace clfold
