#include "src/plan/traversals/Columns.h"

#include <numeric>

namespace clfold::detail
{
namespace
{
uint64_t line_strips(const Layout &layout, const Walk &walk)
{
    return divide_up(layout.line.length + (is_shifted_map(layout, walk) ? walk.width - 1 : 0), walk.width);
}

uint64_t all_strips(const Layout &layout, const Walk &walk)
{
    return walk.loads == Loads::Spread ? divide_up(layout.outputs, walk.width)
                                       : line_strips(layout, walk) * (layout.outputs / layout.line.length);
}

/** Sixteen results that are not one vector would fill each sector in parts, so they go out through a table. That
 *  lifts a `min` down four lines of bytes from 0.23 to 0.55. */
bool stores_through_table(const Layout &layout, const Walk &walk)
{
    const bool is_one_vector = stays_aligned(layout, walk, OUTPUT) && element_bytes(layout.job, OUTPUT) == 1;
    const bool is_short = layout.count <= layout.tuning.held_steps && layout.entry_bytes < small_entry_bytes;
    return layout.tuning.sector_bytes > 0 && layout.pass == Pass::Gather && !layout.general && is_short &&
           walk.width == most_lanes && walk.loads != Loads::Spread && layout.line.stride[OUTPUT] == 1 && !is_one_vector;
}

void choose_loads(const Layout &layout, Walk &walk)
{
    const uint64_t line = layout.line.length;
    const auto fits = [&](uint64_t width) {
        return layout.is_aligned(width, 1, layout.pitch) && (layout.pass == Pass::Gather || line % width == 0);
    };
    if (line * 2 <= walk.width || is_below_a_vector(layout, walk) || line == 1)
        return spread(layout, walk, layout.count, layout.outputs);
    if (fits(walk.width))
        return;
    Walk narrower = walk;
    narrower.width = std::gcd(line, walk.width);
    avoid_unaligned(layout, walk, layout.count, layout.outputs,
                    line == layout.outputs || line % walk.width == 0 || stores_through_table(layout, walk));
    // Four small elements at once still beat single ones: a softmax of bytes rises from 0.27 to 0.38.
    if (walk.loads == Loads::Spread && narrower.width >= 4 && fits(narrower.width))
        walk = narrower;
}

/** After so many lines, they start as far off their boundaries as the first did. */
uint64_t shift_period(const Layout &layout, const Walk &walk)
{
    return std::max<uint64_t>(2, walk.width / std::gcd(layout.pitch, walk.width));
}

bool has_regular_shifts(const Layout &layout, const Walk &walk)
{
    return layout.start_of(INPUT) % walk.width == 0 && layout.runs() == 1 && !uses(layout.job, PARTNER) &&
           layout.most_group_outputs == UINT64_MAX;
}

/** A map of small elements in long, unaligned lines: each member of a team meets one misalignment. */
std::optional<Columns> shifted_map(const Layout &layout, Columns columns)
{
    // The ends of a line go one by one, and hold their warps up.
    const uint64_t least_line = 4 * layout.device.warp * columns.width;
    const uint64_t period = shift_period(layout, columns);
    const bool suits = layout.pass == Pass::Rewrite && layout.element_bytes <= 2 && layout.device.device_fences &&
                       !is_below_a_vector(layout, columns) && layout.line.length >= least_line &&
                       layout.count >= period * columns.unroll && layout.largest_group >= 8 * period;
    const bool unaligned = !layout.is_aligned(columns.width, 1, layout.pitch);
    if (!suits || !unaligned || !has_regular_shifts(layout, columns) || !stays_aligned(layout, columns, OUTPUT))
        return {};
    columns.loads = Loads::Shifted;
    columns.team = period;
    columns.across = std::min<uint64_t>(layout.device.warp, layout.largest_group / period);
    columns.group = columns.across * columns.team;
    return columns;
}

/** Gives realigned columns a team whose members each meet one misalignment, if they are tall enough to pay for it.
 *  With no vectors to cut, an argmax of F16 rises from 0.60 to 0.75. */
bool shift(const Layout &layout, Columns &columns)
{
    // A group's last strip is the next one's first, which would be too large a share of fewer.
    constexpr uint64_t least_across = 8;
    const uint64_t group = layout.largest_group;
    const uint64_t period = shift_period(layout, columns);
    const uint64_t members = layout.run.length / layout.tuning.sweep_steps;
    if (!has_regular_shifts(layout, columns) || members < period || group < least_across * period)
        return false;
    const uint64_t most_across =
        std::min<uint64_t>(group / period, std::max<uint64_t>(least_across, 2 * layout.device.warp));
    columns.loads = Loads::Shifted;
    columns.across = equal_share(line_strips(layout, columns), most_across - 1) + 1;
    columns.team = std::min(members, group / columns.across) / period * period;
    columns.group = columns.across * columns.team;
    return true;
}

void shape_fused(const Layout &layout, Columns &columns, uint64_t strips)
{
    const Tuning &tuning = layout.tuning;
    const uint64_t warp = layout.device.warp;
    const bool is_spread = columns.loads == Loads::Spread;
    const auto across_for = [&](uint64_t bytes) {
        const uint64_t strip_bytes = (is_spread ? 1 : columns.width) * layout.element_bytes;
        return std::min({strips, divide_up(bytes, strip_bytes), is_spread ? warp : strips, layout.largest_group});
    };
    uint64_t across = across_for(tuning.strip_bytes);
    if (!hold_steps(layout, columns, layout.count, columns.unroll, across)) // then a narrow strip has no merit
    {
        // A group stays on one line if it can: of several, it would take only scraps.
        const uint64_t on_one_line = is_spread ? warp : std::max(across, line_strips(layout, columns));
        across = std::min(across_for(4 * tuning.strip_bytes), on_one_line);
        hold_steps(layout, columns, layout.count, columns.unroll, across);
    }
    const uint64_t wanted = (is_spread ? std::min(strips, warp) : across) * columns.team;
    columns.group = layout.group_of_blocks(columns.team, std::max(tuning.small_group_size, wanted));
}

void shape_map(const Layout &layout, Columns &columns, uint64_t strips)
{
    const uint64_t in_line = line_strips(layout, columns);
    const uint64_t across =
        std::min(strips, columns.loads == Loads::Spread ? std::max<uint64_t>(in_line, layout.device.warp) : in_line);
    columns.team = layout.bounded_team(divide_up(layout.count, layout.tuning.map_steps), columns.group, across);
}

void shape_gather(const Layout &layout, Columns &columns, uint64_t strips)
{
    const uint64_t warp = layout.device.warp;
    if (columns.loads == Loads::Aligned)
        columns.group = layout.largest_group;
    const uint64_t team = layout.filling_team(all_strips(layout, columns), layout.count / (2 * columns.unroll));
    columns.team =
        layout.bounded_team(strips < warp ? team : power_of_two_below(team), columns.group, std::min(strips, warp));
}
} // namespace

Columns shape_columns(const Layout &layout)
{
    Columns columns{start_sweep(layout, layout.tuning.small_group_size)};
    columns.unroll = layout.unroll_for(columns.unroll, layout.count);
    // Where the results outweigh the input, it is they that should fill a vector: an argmax of two bytes, 0.85 for
    // 0.49.
    const uint64_t result_bytes = element_bytes(layout.job, OUTPUT);
    if (layout.pass == Pass::Gather && layout.count * layout.element_bytes < result_bytes && !layout.general)
        columns.width = std::min(columns.width, std::max<uint64_t>(4, vector_bytes / result_bytes));
    if (const std::optional<Columns> shifted = shifted_map(layout, columns))
        return *shifted;
    choose_loads(layout, columns);
    if (columns.loads != Loads::Realigned || !shift(layout, columns))
    {
        const uint64_t most_across = layout.most_group_outputs / columns.width;
        const uint64_t strips = std::min(all_strips(layout, columns), most_across);
        if (layout.pass == Pass::Both)
            shape_fused(layout, columns, strips);
        else if (layout.pass == Pass::Rewrite)
            shape_map(layout, columns, strips);
        else
            shape_gather(layout, columns, strips);
        columns.across = std::min(columns.group / columns.team, most_across);
    }
    fit_one_round(layout, columns, layout.count);
    return columns;
}

Launch launch_columns(const Layout &layout, const Columns &columns)
{
    const bool is_spread = columns.loads == Loads::Spread;
    const bool shifted = columns.loads == Loads::Shifted;
    const bool overlaps = shifted && layout.pass == Pass::Gather;
    const uint64_t own_strips = columns.across - (overlaps ? 1 : 0);
    const uint64_t strips = round_up(line_strips(layout, columns), overlaps ? own_strips : 1);
    Launch launch = start_launch(layout, "columns", layout.count, layout.problem.kept);
    launch.set_own(columns_t{launch.divisor(columns.across), launch.divisor(strips), columns.team});
    launch.groups =
        divide_up(overlaps ? strips * (layout.outputs / layout.line.length) : all_strips(layout, columns), own_strips);
    const uint64_t used = launch.group_outputs = own_strips * columns.width;
    const uint64_t fetched = std::min(layout.line.length, layout.tuning.strip_bytes / layout.element_bytes);
    launch.overfetch = std::max(1.0, static_cast<double>(fetched) / static_cast<double>(used));

    Switches &switches = launch.switches;
    switches.SHIFTED = shifted;
    switches.PARTIAL_STEPS = is_spread ? columns.width > 1 : shifted || layout.line.length % columns.width != 0;
    const bool merges = switches.GATHERS && (columns.team > 1 || stores_through_table(layout, columns));
    set_sweep(launch, layout, columns, is_spread ? layout.problem.kept : Axes{layout.line},
              merges ? columns.team * used : 0);
    return launch;
}
} // namespace clfold::detail
