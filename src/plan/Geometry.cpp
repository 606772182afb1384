#include "src/plan/Geometry.h"

#include <algorithm>

namespace clfold::detail
{
namespace
{
/** For each group of LOOPS, to pay for starting it. */
constexpr uint64_t least_loop_elements = 4096;

// Granlund and Montgomery's division by multiplication. Programs with 64-bit indices use only the value.
divisor_t divisor(uint64_t value)
{
    constexpr uint64_t bits = 32;
    if (value == 0 || value >> (bits - 1) != 0)
        return {value, 0, 0};
    uint64_t shift = 0;
    while (uint64_t{1} << shift < value)
        ++shift;
    return {value, (((uint64_t{1} << shift) - value) << bits) / value + 1, shift};
}

dimension_t dimension(const Axis &axis)
{
    dimension_t result{divisor(axis.length), {}};
    std::copy(axis.stride.begin(), axis.stride.end(), std::begin(result.stride));
    return result;
}

Axis take_first_if(Axes &axes, uint64_t input_stride, uint64_t longest = UINT64_MAX)
{
    if (axes.empty() || axes.front().stride[INPUT] != input_stride || axes.front().length > longest)
        return {};
    const Axis first = axes.front();
    axes.erase(axes.begin());
    return first;
}

geometry_t common_geometry(const Problem &problem, const Roles &roles)
{
    geometry_t geometry{};
    geometry.run = dimension(roles.run);
    geometry.line = dimension(roles.line);
    geometry.slabs = dimension(roles.slabs);
    for (const Axes *axes : {&roles.more_runs, &roles.outer})
        for (const Axis &axis : *axes)
            geometry.outer[geometry.outer_rank++] = dimension(axis);
    geometry.input_extent = extent(problem.kept, INPUT) + extent(problem.reduced, INPUT) - 1;
    geometry.partner_origin = origin(problem.kept, PARTNER) + origin(problem.reduced, PARTNER);
    geometry.outputs = positions(problem.kept);
    geometry.count = positions(problem.reduced);
    geometry.pitch = divisor(roles.run.stride[INPUT]);
    return geometry;
}
} // namespace

Roles cast_roles(const Problem &problem, const PlanStage &stage)
{
    Roles roles{problem.reduced.front(), {}, {}, {problem.reduced.begin() + 1, problem.reduced.end()}, problem.kept};
    const uint64_t pitch = roles.run.stride[INPUT];
    if (stage.traversal == Traversal::COLUMNS && stage.load != VectorLoad::SPREAD)
        roles.line = take_first_if(roles.outer, 1);
    if (stage.traversal == Traversal::LOOPS && stage.slabs > 1 && !roles.outer.empty())
    {
        const bool dense_lanes = stage.side_by_side && stage.load != VectorLoad::SPREAD;
        roles.line = take_first_if(roles.outer, dense_lanes ? 1 : roles.outer.front().stride[INPUT]);
    }
    if (stage.traversal == Traversal::NARROW)
    {
        roles.line = take_first_if(roles.outer, 1, pitch);
        roles.slabs = take_first_if(roles.outer, roles.run.length * pitch);
    }
    return roles;
}

Block block_of(const Problem &problem, const PlanStage &stage)
{
    const Prefix elements = longest_prefix(problem.reduced, stage.fold);
    const Prefix outputs = longest_prefix(problem.kept, stage.slabs, stage.extent - 1 - elements.distance);
    return {outputs.positions, elements.positions, outputs.distance + elements.distance + 1};
}

bool takes_whole_runs(const PlanStage &stage, const Axis &run)
{
    return !stage.crosswise && stage.team * run.length <= stage.fold;
}

uint64_t round_steps(const PlanStage &stage)
{
    return stage.traversal == Traversal::TILE ? 1 : uint64_t{stage.team} * stage.unroll;
}

bool merges_in_group(const PlanStage &stage)
{
    return stage.team * stage.fold > 1 && stage.pass != Pass::REWRITE;
}

Launch lay_out_launch(const Problem &problem, const PlanStage &stage)
{
    const Roles roles = cast_roles(problem, stage);
    Launch launch{common_geometry(problem, roles)};
    geometry_t &geometry = launch.geometry;
    const uint64_t width = stage.vector_width;
    const uint64_t outer = positions(roles.outer);
    const bool spread = stage.load == VectorLoad::SPREAD;
    const bool shifted = stage.load == VectorLoad::SHIFTED;

    uint64_t across = stage.group_size / stage.team;
    uint64_t down = stage.team;
    uint64_t pieces = divide_up(roles.slabs.length, stage.slabs);
    uint64_t run_steps = divide_up(roles.run.length, stage.fold);
    uint64_t runs = positions(roles.more_runs);
    geometry.group_slabs = stage.slabs;
    launch.groups = outer * pieces;
    launch.table_size = merges_in_group(stage) ? stage.group_size : 0;
    switch (stage.traversal)
    {
    case Traversal::ROWS:
        std::swap(across, down);
        run_steps = roles.run.length / width;
        launch.groups = divide_up(outer, down);
        break;
    case Traversal::COLUMNS:
        pieces = round_up(divide_up(roles.line.length, width), shifted ? across - 1 : 1);
        launch.groups = divide_up(outer * pieces, shifted ? across - 1 : across * (spread ? width : 1));
        launch.table_size *= width;
        break;
    case Traversal::NARROW:
        across = divide_up(uint64_t{stage.slabs} * stage.fold * geometry.pitch.value, width);
        launch.table_size = merges_in_group(stage) ? down * stage.fold * stage.slabs * roles.line.length : 0;
        break;
    case Traversal::TILE:
        across = geometry.group_slabs = block_of(problem, stage).outputs;
        geometry.tile_extent = block_of(problem, stage).extent;
        geometry.slabs.length = divisor(longest_prefix(problem.kept, across).span);
        geometry.line.length = divisor(longest_prefix(problem.reduced, stage.fold).span);
        pieces = divide_up(geometry.slabs.length.value, across);
        run_steps = divide_up(geometry.line.length.value, stage.fold);
        runs = geometry.count / geometry.line.length.value;
        launch.groups = outer / geometry.slabs.length.value * pieces;
        launch.table_size = stage.pass != Pass::REWRITE && (down > 1 || run_steps * runs > 1) ? stage.group_size : 0;
        break;
    case Traversal::LOOPS:
        across = std::min<uint64_t>(stage.slabs, roles.line.length);
        pieces = divide_up(roles.line.length, across);
        down = divide_up(least_loop_elements, across * geometry.count);
        launch.groups = divide_up(outer * pieces, down);
        launch.table_size = 2 * across * stage.fold;
        break;
    case Traversal::MERGE:
        launch.groups = divide_up(outer, across);
        launch.table_size = stage.group_size;
        break;
    }
    geometry.across = divisor(across);
    geometry.down = down;
    geometry.pieces = divisor(pieces);
    geometry.fold = divisor(stage.fold);
    geometry.run_steps = divisor(run_steps);
    geometry.steps = run_steps * runs;
    geometry.parts = stage.parts;
    // Whole rounds of the team's loads, so that only the last part has a ragged end.
    geometry.part_steps = round_up(divide_up(geometry.steps, stage.parts), round_steps(stage));
    return launch;
}
} // namespace clfold::detail
