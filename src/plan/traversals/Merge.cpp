#include "src/plan/traversals/Merge.h"

namespace clfold::detail
{
Launch launch_merge(const Layout &layout, uint64_t parts)
{
    const uint64_t group = layout.largest_group;
    const uint64_t team =
        power_of_two_below(layout.bounded_team(layout.filling_team(layout.outputs, parts / 2), group));
    const uint64_t group_outputs = group / team;
    // A layer's merge leaves its summaries in the workspace, and so needs no places.
    const bool stores = !keeps_shape(layout.job);
    Launch launch = start_launch(layout, "merge", 1, stores ? layout.problem.kept : Axes{});
    launch.set_own(merge_t{launch.divisor(group_outputs), team, parts});
    launch.axes.reduced = Axes(1);
    launch.groups = divide_up(layout.outputs, group_outputs);
    launch.group_size = group;
    launch.local_bytes = group * layout.entry_bytes;

    Switches &switches = launch.switches;
    switches.REDUCED_RANK = 1;
    switches.ACCESS.fill(UNTOUCHED);
    for (const size_t operand : {OUTPUT, BIAS, PLACES})
        if (stores && uses(layout.job, operand))
            switches.ACCESS[operand] = SCATTERED;
    switches.UNROLL = layout.tuning.short_unroll() * (layout.entry_bytes <= small_entry_bytes ? 2 : 1);
    launch.note("team", team);
    return launch;
}
} // namespace clfold::detail
