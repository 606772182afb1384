#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** How the input's vectors are loaded. */
enum class Loads
{
    Aligned,   ///< Whole, as they start on their boundaries.
    Realigned, ///< Cut from the two aligned vectors around them.
    Adjacent,  ///< As single elements, where the output's vectors are aligned and the input's are not.
    Shifted,   ///< As the aligned vectors that start before them; a team's merge puts the lanes back.
    Spread     ///< As single elements, with neighbouring work-items on neighbouring ones.
};

/** The shape that rows, columns and narrow columns share: they load vectors straight from the tensors. */
struct Walk
{
    Loads loads = Loads::Aligned;
    /** Whether the steps follow the output's alignment. */
    bool follows_output = false;
    uint64_t width = 1;
    uint64_t unroll = 1;
    uint64_t team = 1;
    uint64_t group = 1;
    /** Whether a team has all its steps in flight at once: `unroll`, or one fewer, for each member. */
    bool one_round = false;
};

/** Its strips start before their columns, so that its stores are aligned too. */
inline bool is_shifted_map(const Layout &layout, const Walk &walk)
{
    return walk.loads == Loads::Shifted && layout.pass == Pass::Rewrite;
}

/** A vector of fewer bytes is not loaded as one. */
constexpr uint64_t least_vector_bytes = 4;

/** Whether the operand's vectors are aligned wherever the steps' are or, if those need not be, in any case. */
bool stays_aligned(const Layout &layout, const Walk &walk, size_t operand);

/** With the pass's usual round, and no team yet. */
Walk start_walk(const Layout &layout, uint64_t width, uint64_t group);

/** @p unroll, or less if a round would then take too many registers or too much code. */
uint64_t bounded_unroll(const Layout &layout, const Walk &walk, uint64_t unroll);

/** The walk's unroll, or less, for a layer that is read twice. */
uint64_t reread_unroll(const Layout &layout, const Walk &walk);

/** Gives a layer a team that holds all @p steps in rounds of up to @p most_unroll, @p across times in a group, and
 *  returns true; or else the largest team. */
bool hold_steps(const Layout &layout, Walk &walk, uint64_t steps, uint64_t most_unroll, uint64_t across);

/** A round of just the @p steps that there are needs no loop, and no test of any step but the last. */
void fit_one_round(const Layout &layout, Walk &walk, uint64_t steps);

/** Sets all that a walk's kernel needs. The lanes of a vector can differ along @p lane_axes. */
void set_walk(Launch &launch, const Layout &layout, const Walk &walk, const Axes &lane_axes, uint64_t setup = 1);
} // namespace clfold::detail
