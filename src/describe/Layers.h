#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "src/describe/Job.h"

/** Each checks a layer, and throws if it is refused. What an output leaves empty is filled in, in the job's copy. */
namespace clfold::detail
{
inline double epsilon_of(const NormalizeInfo &info)
{
    return info.epsilon.value_or(info.kind == Normalization::L2 ? 1e-12 : 1e-5);
}

/** What a quantized output has unless it says otherwise. */
QuantizationInfo softmax_quantization(DataType type, bool logarithm);

Job describe_softmax(const Infos &tensors, const SoftmaxInfo &info);
/** In these two, the operands in @p broadcast do so if they can, even if lengths have come to fit their usual shape. */
Job describe_normalization(const Infos &tensors, const NormalizeInfo &info, OperandSet broadcast = {});
Job describe_bias_add(const Infos &tensors, int axis, Activation activation, OperandSet broadcast = {});
} // namespace clfold::detail
