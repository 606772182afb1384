#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** See cl_kernels/traversals/merge.cl. Each output has a partial result from each of @p parts, which may be 0. */
Launch launch_merge(const Layout &layout, uint64_t parts);
} // namespace clfold::detail
