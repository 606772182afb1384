#pragma once

#include "src/plan/traversals/Sweep.h"

namespace clfold::detail
{
/** See cl_kernels/traversals/narrow.cl. */
struct Narrow : Walk
{
    /** The lines of each slab that one step takes. */
    uint64_t step_lines = 1;
    uint64_t group_slabs = 1;
};

Narrow shape_narrow(const Layout &layout);
/** The steps that cover an output. */
uint64_t narrow_steps(const Layout &layout, const Narrow &narrow);
Launch launch_narrow(const Layout &layout, const Narrow &narrow);
} // namespace clfold::detail
