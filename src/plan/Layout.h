#pragma once

#include "src/core/Rounding.h"
#include "src/plan/Fold.h"
#include "src/plan/Switches.h"
#include "src/plan/Tuning.h"

namespace clfold::detail
{
/** What a launch does with the elements that it walks. */
enum class Pass
{
    Gather,  ///< Reduces them.
    Rewrite, ///< Maps each to an output element.
    Both     ///< Reduces, then maps: a fused layer.
};

/** The facts that one launch is shaped from. docs/kernels.md explains the terms. Sizes are in elements unless named. */
struct Layout
{
    Layout(const Job &of_job, const DeviceProfile &on_device, const Tuning &with_tuning, Pass in_pass);

    const Job &job;
    const DeviceProfile &device;
    const Tuning &tuning;
    Pass pass;
    /** Whether the launch is one of a split's, which pass their results through the workspace. */
    bool in_split = false;
    /** The most work-items that a group may have. */
    uint64_t largest_group;
    uint64_t largest_team;
    /** The most outputs that it may take, so that all cores get some. */
    uint64_t most_group_outputs = UINT64_MAX;

    /** Those that say what the job computes. */
    Switches switches;
    /** Whether the job's lengths change. Launches then differ in their arguments, where they can, and not in programs.
     */
    bool general;
    Problem problem;
    /** Whether a layer's output has another innermost axis than its input, and the problem is ordered for that. */
    bool transposes;
    Axis run;
    /** The innermost kept axis, if its elements are neighbours; else one of length 1. */
    Axis line;
    uint64_t outputs;
    /** Elements for each output. */
    uint64_t count;
    uint64_t element_bytes;
    uint64_t input_bytes;
    uint64_t entry_bytes;
    /** The lanes of the widest vector of the input. */
    uint64_t full_width;
    /** The lanes that a walk may have: fewer, if another operand's vector would be too large. */
    uint64_t walk_width;
    /** The run's stride in the input. */
    uint64_t pitch;
    /** From a run's first element to where a next would follow. */
    uint64_t slab;
    /** The elements of a scale and a bias that a walk over one output reads, if they change along it; else 0. */
    uint64_t walked_parameters = 0;

    uint64_t runs() const { return count / run.length; }
    /** Whether neighbouring outputs start between the elements of a run. A stride of 0 does not count. */
    bool interleaves() const
    {
        return pitch > 1 && !problem.kept.empty() && problem.kept.front().stride[INPUT] - 1 < pitch - 1;
    }
    /** Whether a layer's output has neighbours along the axis that its input's are loaded along. */
    bool keeps_innermost_axis() const { return (line.length > 1 ? line : run).stride[OUTPUT] == 1; }
    /** Whether the tensor is too small to be worth splitting. */
    bool is_small() const { return input_bytes < tuning.split_bytes; }
    /** If each group of a map reads all the partial results of its outputs, and there are as many groups as parts. */
    uint64_t most_parts_for_a_map() const;
    /** The partial results whose loads are in flight together. */
    uint64_t merge_unroll() const { return tuning.short_unroll() * (entry_bytes <= small_entry_bytes ? 2 : 1); }
    /** @p unroll, or the power of two that has room for just the @p steps that there are. */
    uint64_t unroll_for(uint64_t unroll, uint64_t steps) const
    {
        return general ? unroll : std::min(unroll, power_of_two_above(steps));
    }
    /** Whether rows take two vectors of the input at once, so that the narrower results of a step fill their own. */
    bool has_double_vectors() const;
    /** Whether the launch reads or writes the operand. */
    bool touches(size_t operand) const;
    /** Where an operand starts in its buffer, in elements. */
    uint64_t start_of(size_t operand) const;
    /** Whether vectors of @p width stay aligned from run to run, along the kept axes from the @p first_kept on, and
     *  over distances whose bits are among those of @p steps. */
    bool is_aligned(uint64_t width, size_t first_kept, uint64_t steps) const;
    /** The team that fills the device with @p teams of them, but no more than @p most. */
    uint64_t filling_team(uint64_t teams, uint64_t most) const;
    /** @p team, or the largest for which a @p group has room @p across times. */
    uint64_t bounded_team(uint64_t team, uint64_t group, uint64_t across = 1) const;
    /** A group of blocks of @p block work-items, as many as fit @p size but at least one, in whole warps. */
    uint64_t group_of_blocks(uint64_t block, uint64_t size) const;
};
} // namespace clfold::detail
