#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** (code - offset) * scale. */
class CLFOLD_API CLDequantizationLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  Quantized.
     *  @param output Of the input's shape: F32, F16 or BFLOAT16. It is filled in, as F32, if it is empty. */
    void configure(const ICLTensor *input, ICLTensor *output)
    {
        configure(CLKernelLibrary::get().get_compile_context(), input, output);
    }
    void configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output)
    {
        return validate(CLKernelLibrary::get().profile(), input, output);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output);
};
} // namespace clfold
