#pragma once

#include "src/plan/traversals/Walk.h"

namespace clfold::detail
{
// What columns and narrow columns share: each lane has an output of its own. See cl_kernels/engine/sweep.cl.

/** With as many lanes as the registers hold accumulators for. */
Walk start_sweep(const Layout &layout, uint64_t group);

/** If the accumulators take all the registers that they may, few are left for a round. */
void shorten_crowded_round(const Layout &layout, Walk &walk);

/** Whether the lanes are too few to load as a vector. */
bool is_below_a_vector(const Layout &layout, const Walk &walk);

/** Turns to single loads, with as many bytes in flight. The sweep has about @p steps, of lines of @p line. */
void spread(const Layout &layout, Walk &walk, uint64_t steps, uint64_t line);

/** Turns a sweep whose vectors would be unaligned to loads that do not mind. */
void avoid_unaligned(const Layout &layout, Walk &walk, uint64_t steps, uint64_t line, bool stores_vectors = false);

/** As set_walk(). If the group merges accumulators, it has @p table_entries of them; else that is 0. */
void set_sweep(Launch &launch, const Layout &layout, const Walk &walk, const Axes &lane_axes, uint64_t table_entries,
               uint64_t setup = 1);
} // namespace clfold::detail
