#pragma once

#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** x / scale to nearest even, plus the offset, clamped: with the output's own quantization. */
class CLFOLD_API CLQuantizationLayer : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param input  Floats, or quantized.
     *  @param output Of the input's shape, with a quantized type and a quantization. */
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
