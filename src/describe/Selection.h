#pragma once

#include "arm_compute/core/SelectionInfo.h"
#include "src/describe/Layers.h"

/** The operations along one axis that are neither reductions nor layers. Each throws if it is refused. */
namespace clfold::detail
{
/** The values are the OUTPUT. */
Job describe_top_k(const Infos &tensors, const TopKInfo &info);

Job describe_cumsum(const Infos &tensors, const CumSumInfo &info);

/** The uniform numbers are the PARTNER. It is planned for any k up to @p largest_k, or for any at all if that is 0. */
Job describe_sample(const Infos &tensors, const SampleInfo &info, size_t largest_k);
} // namespace clfold::detail
