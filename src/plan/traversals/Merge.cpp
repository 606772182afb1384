#include "src/plan/traversals/Merge.h"

namespace clfold::detail
{
namespace
{
/** The table takes the place of the traversal's own local memory, and the @p spare_bytes follow both. */
void make_room(Launch &launch, const Layout &layout, uint64_t spare_bytes)
{
    const uint64_t gaps = launch.switches.TABLE_GAP > 0 ? launch.group_size / launch.switches.TABLE_GAP : 0;
    const uint64_t table_bytes = (launch.group_size + gaps) * layout.entry_bytes;
    launch.work.spare_start = round_up(std::max(launch.local_bytes, table_bytes), vector_bytes);
    launch.local_bytes = launch.work.spare_start + spare_bytes;
    launch.switches.MERGE_UNROLL = layout.merge_unroll();
}
} // namespace

Launch launch_merge(const Layout &layout, uint64_t parts)
{
    const uint64_t group = layout.largest_group;
    const uint64_t team =
        power_of_two_below(layout.bounded_team(layout.filling_team(layout.outputs, parts / 2), group));
    Launch launch = start_launch(layout, "merge", 1, layout.problem.kept);
    launch.set_own(merge_t{group / team});
    launch.axes.reduced = {Axis{}};
    launch.work.gathered_parts = parts;
    launch.groups = divide_up(layout.outputs, group / team);
    launch.group_size = group;
    make_room(launch, layout, 0);

    Switches &switches = launch.switches;
    switches.ACCESS.fill(UNTOUCHED);
    for (const size_t operand : {OUTPUT, BIAS, SECOND, THIRD, PLACES})
        if (uses(layout.job, operand))
            switches.ACCESS[operand] = SCATTERED;
    launch.note("team", team);
    return launch;
}

void merge_last(Launch &gather, const Layout &layout)
{
    constexpr uint64_t least_fan = 16;
    const uint64_t fan = std::max(least_fan, layout.tuning.merge_steps * gather.group_size / gather.group_outputs);
    gather.switches.MERGES_LAST = true;
    gather.work.fan_bits = static_cast<uint64_t>(__builtin_ctzll(power_of_two_below(fan)));
    make_room(gather, layout, sizeof(uint32_t));
}

void merge_first(Launch &map, const Layout &layout, uint64_t parts)
{
    map.switches.MERGES_FIRST = true;
    map.work.gathered_parts = parts;
    make_room(map, layout, map.group_outputs * layout.entry_bytes);
    // A group should have several times as much to map as to merge.
    const uint64_t step_elements = layout.count / map.work.steps;
    const uint64_t steps =
        divide_up(merge_outweighed * parts * layout.entry_bytes, step_elements * layout.element_bytes);
    map.least_part_steps = std::max(map.least_part_steps, steps);
}
} // namespace clfold::detail
