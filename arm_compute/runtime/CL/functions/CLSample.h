#pragma once

#include "arm_compute/core/SelectionInfo.h"
#include "arm_compute/runtime/CL/CLStagedFunction.h"

namespace clfold
{
/** Draws an index from each row of logits, as a language model picks its next token. docs/operations.md has the rule.
 */
class CLFOLD_API CLSample : public CLStagedFunction
{
public:
    using CLStagedFunction::CLStagedFunction;

    /** @param logits  Floats or quantized codes.
     *  @param uniform F32, of the output's shape: a number in [0, 1) for each row.
     *  @param output  S32, U32 or S64, of the logits' shape without the axis, or with a length of 1 there. It is filled
     *                 in, as S32, if it is empty.
     *  @param info    The temperature, k, top-p and the axis. */
    void configure(const ICLTensor *logits, const ICLTensor *uniform, ICLTensor *output, const SampleInfo &info = {})
    {
        configure(CLKernelLibrary::get().get_compile_context(), logits, uniform, output, info);
    }
    void configure(const CLCompileContext &context, const ICLTensor *logits, const ICLTensor *uniform,
                   ICLTensor *output, const SampleInfo &info = {});

    static Status validate(const ITensorInfo *logits, const ITensorInfo *uniform, const ITensorInfo *output,
                           const SampleInfo &info = {})
    {
        return validate(CLKernelLibrary::get().profile(), logits, uniform, output, info);
    }
    static Status validate(const DeviceProfile &device, const ITensorInfo *logits, const ITensorInfo *uniform,
                           const ITensorInfo *output, const SampleInfo &info = {});

    /** For later runs, with no build. Throws, and changes nothing, if @p k keeps more than the configured one did. */
    void set_options(double temperature, size_t k, double top_p);

private:
    std::shared_ptr<SampleInfo> _info;
};
} // namespace clfold
