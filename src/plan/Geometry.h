#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "src/plan/Tile.h"

namespace clfold::detail
{
constexpr uint64_t divide_up(uint64_t n, uint64_t divisor)
{
    return (n + divisor - 1) / divisor;
}

constexpr uint64_t round_up(uint64_t n, uint64_t multiple)
{
    return divide_up(n, multiple) * multiple;
}

/** At least 1. */
constexpr uint64_t power_of_two_below(uint64_t n)
{
    uint64_t power = 1;
    while (power <= n / 2)
        power *= 2;
    return power;
}

constexpr uint64_t power_of_two_above(uint64_t n)
{
    return power_of_two_below(2 * n - 1);
}

/** A problem's axes under the names that a traversal gives them; see geometry_t. */
struct Roles
{
    Axis run;
    Axis line;
    Axis slabs;
    Axes more_runs;
    Axes outer;
};

/** Any problem can play any traversal: an axis that does not lie as a role needs stays among the outer ones. */
Roles cast_roles(const Problem &problem, const PlanStage &stage);

/** What a TILE stage covers in one step. The problem may be a sub-window of the one that was planned for. */
Block block_of(const Problem &problem, const PlanStage &stage);

/** Whether each work-item of a TILE stage takes whole runs, and so knows their length. */
bool takes_whole_runs(const PlanStage &stage, const Axis &run);

/** The steps that a team has in flight together. */
uint64_t round_steps(const PlanStage &stage);

/** Whether work-items that share an output merge their accumulators through local memory. */
bool merges_in_group(const PlanStage &stage);

/** One stage on one problem, as numbers. */
struct Launch
{
    geometry_t geometry{};
    /** Along the first dimension. The second has one for each part. */
    uint64_t groups = 0;
    /** The most accumulators that a group puts in local memory. */
    uint64_t table_size = 0;
};

Launch lay_out_launch(const Problem &problem, const PlanStage &stage);
} // namespace clfold::detail
