#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "src/describe/Job.h"

/** From floats to codes, and back. Each throws if it is refused. */
namespace clfold::detail
{
/** The codes are the OUTPUT, and their scales the SECOND result. With a THIRD, the zero points, it is asymmetric. */
Job describe_quantize(const Infos &tensors, const QuantizeInfo &info);

/** With the tensors' own quantizations. An output with no type is F32. */
Job describe_convert(const Infos &tensors);
} // namespace clfold::detail
