#pragma once

#include "src/plan/Launch.h"

/** The three places in which a split's partial results can be merged. See cl_kernels/engine/partials.cl. */
namespace clfold::detail
{
/** A launch of its own. Each output has a partial result from each of @p parts, which may be 0. */
Launch launch_merge(const Layout &layout, uint64_t parts);

/** The end of the gather, in the groups that finish last. */
void merge_last(Launch &gather, const Layout &layout);

/** The start of the map, in each of its groups. */
void merge_first(Launch &map, const Layout &layout, uint64_t parts);
} // namespace clfold::detail
