#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** See cl_kernels/traversals/loops.cl. */
struct Loops
{
    /** The kept axis that a strip lies along. */
    Axis line;
    uint64_t strip_outputs = 1;
    /** The lanes that an output has along its run. */
    uint64_t run_lanes = 1;
    /** Whether a step takes all of a strip's outputs, or one. */
    bool side_by_side = false;
};

Loops shape_loops(const Layout &layout);
Launch launch_loops(const Layout &layout, const Loops &loops);
} // namespace clfold::detail
