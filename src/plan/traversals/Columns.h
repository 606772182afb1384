#pragma once

#include "src/plan/traversals/Sweep.h"

namespace clfold::detail
{
/** See cl_kernels/traversals/columns.cl. */
struct Columns : Walk
{
    /** The strips that a group has side by side. */
    uint64_t across = 1;
};

Columns shape_columns(const Layout &layout);
Launch launch_columns(const Layout &layout, const Columns &columns);
} // namespace clfold::detail
