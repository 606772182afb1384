#include "src/plan/traversals/Stream.h"

namespace clfold::detail
{
namespace
{
Launch launch_scan(Layout layout, Pass pass, bool plain)
{
    layout.pass = pass;
    layout.in_split = pass != Pass::Both;
    const Tuning &tuning = layout.tuning;
    // The output's vector has two pieces at most, and the input's is a word at least.
    const uint64_t width = std::min(layout.full_width, 2 * vector_bytes / element_bytes(layout.job, OUTPUT));
    const bool loads_little = layout.pitch > 1 && layout.element_bytes <= 2 && tuning.compiler_schedules;
    // Lines shorter than a sector get large teams and short rounds, so that a warp's elements lie close together.
    const bool thin = layout.interleaves() && layout.line.length > 1 && !layout.general &&
                      layout.line.length * layout.element_bytes < tuning.sector_bytes;
    const uint64_t elements = tuning.scan_elements * (loads_little ? 2 : 1) /
                              (layout.entry_bytes > small_entry_bytes ? 2 : 1) / (thin ? 4 : 1);
    Launch launch = start_stream(layout, "scan", plain ? 1 : width, elements, {INPUT, OUTPUT});
    Switches &switches = launch.switches;
    if (pass == Pass::Gather)
        switches.ACCESS[OUTPUT] = UNTOUCHED;
    switches.MERGE_UNROLL = pass == Pass::Rewrite ? layout.merge_unroll() : 0;

    // Two tables have an entry for each work-item, of which there is a power of two.
    const uint64_t room = (layout.device.local_memory_bytes - drivers_own_bytes) / (2 * layout.entry_bytes);
    const bool side_by_side = layout.interleaves();
    const uint64_t group = tuning.plain_loops && !side_by_side
                               ? 1
                               : std::min({layout.largest_group, power_of_two_below(room),
                                           side_by_side ? UINT64_MAX : tuning.small_group_size});
    const uint64_t rounds = divide_up(launch.work.steps, switches.UNROLL);
    const uint64_t filling = layout.filling_team(layout.outputs, rounds);
    const uint64_t across = thin           ? layout.line.length
                            : side_by_side ? std::min(layout.outputs, tuning.scan_line_bytes / layout.element_bytes)
                                           : 1;
    const uint64_t team = layout.bounded_team(side_by_side ? power_of_two_below(filling)
                                                           : std::max(filling, std::min(rounds, tuning.scan_team)),
                                              group, across);
    const uint64_t rows = std::min(group / team, layout.outputs);
    launch.set_own(scan_t{launch.divisor(side_by_side ? rows : team), team, rows, side_by_side ? 1U : 0U});
    launch.groups = divide_up(layout.outputs, rows);
    launch.group_size = std::min(group, power_of_two_above(rows * team));
    launch.round_steps = launch.least_part_steps = team * switches.UNROLL;
    // On a CPU, the barrier makes neighbouring columns go down together.
    switches.TEAMED = team > 1 || layout.general || (tuning.plain_loops && side_by_side);
    launch.local_bytes = switches.TEAMED ? 2 * launch.group_size * layout.entry_bytes : 0;
    const uint64_t vector = switches.WIDTH * element_bytes(layout.job, OUTPUT);
    const uint64_t pieces = launch.group_size * switches.UNROLL * vector / vector_bytes;
    launch.work.spare_start = round_up(2 * launch.group_size * layout.entry_bytes, vector_bytes);
    const uint64_t staging_end =
        launch.work.spare_start + pieces * (switches.WIDE_INDICES ? 8 : 4) + (pieces + pieces / 8) * vector_bytes;
    if (tuning.banked_tables && switches.REWRITES && switches.WIDTH > 1 && vector >= vector_bytes && pieces % 4 == 0 &&
        staging_end + drivers_own_bytes <= layout.device.local_memory_bytes)
    {
        switches.STAGES_STORES = switches.TEAMED = true;
        launch.local_bytes = staging_end;
    }
    launch.note("team", team);
    launch.note_if(side_by_side, "side by side");
    return launch;
}
} // namespace

Plan plan_scan(const Layout &layout, uint64_t workspace_limit, bool plain)
{
    const Launch whole = launch_scan(layout, Pass::Both, plain);
    const Tuning &tuning = layout.tuning;
    // A split reads the input twice.
    if (plain || whole.groups >= layout.device.cores * tuning.scan_groups_per_core ||
        layout.outputs * layout.count / whole.groups < tuning.split_run)
        return {{whole}};
    const uint64_t part_bytes = layout.outputs * layout.entry_bytes;
    const uint64_t parts = std::min({divide_up(layout.device.cores * tuning.layer_groups_per_core, whole.groups),
                                     most_parts, workspace_limit / part_bytes, layout.most_parts_for_a_map()});
    Plan plan{{launch_scan(layout, Pass::Gather, false), launch_scan(layout, Pass::Rewrite, false)}};
    for (Launch &launch : plan.launches)
        cut_into_parts(launch, parts);
    plan.workspace_bytes = plan.launches.front().parts * part_bytes;
    return plan.launches.front().parts > 1 ? plan : Plan{{whole}};
}
} // namespace clfold::detail
