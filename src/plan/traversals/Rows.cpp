#include "src/plan/traversals/Rows.h"

namespace clfold::detail
{
namespace
{
uint64_t steps_of(const Layout &layout, uint64_t width)
{
    return layout.run.length / width * layout.runs();
}

uint64_t pieces_of(const Layout &layout)
{
    return layout.has_double_vectors() ? 2 : 1;
}

uint64_t width_of(const Layout &layout)
{
    if (layout.pitch != 1 || takes_single_elements(layout.job))
        return 1;
    const uint64_t length = layout.run.length;
    uint64_t width = layout.walk_width * pieces_of(layout);
    while (width * layout.element_bytes > least_vector_bytes && length < layout.tuning.least_row_vectors * width &&
           !layout.is_aligned(width, 0, length) && !layout.general)
        width /= 2;
    return length >= width ? width : 1;
}

/** Where the output lies otherwise than the input, as it does after padding, stores are kept whole before loads. */
void follow_output(const Layout &layout, Rows &rows)
{
    const bool stores_vectors = layout.pass != Pass::Gather && layout.run.stride[OUTPUT] == 1 && rows.width > 1 &&
                                rows.width * element_bytes(layout.job, OUTPUT) >= least_vector_bytes;
    if (!stores_vectors || stays_aligned(layout, rows, OUTPUT))
        return;
    rows.follows_output = true;
    // Realigning loads elements that are another's, which may be storing the sum there.
    const bool realigns = layout.element_bytes <= 2 && !layout.has_double_vectors() && !layout.switches.ADDS_PARTNER;
    rows.loads = realigns ? Loads::Realigned : Loads::Adjacent;
    rows.unroll = bounded_unroll(layout, rows, rows.unroll);
}

/** The longest round of a fused row. */
uint64_t most_held_steps(const Layout &layout, uint64_t steps)
{
    const Tuning &tuning = layout.tuning;
    // A lone group would wait for each load of a scale or a bias, and has no registers for a partner.
    const bool lean = layout.element_bytes >= 4 && !uses(layout.job, PARTNER) && layout.walked_parameters == 0;
    const uint64_t room = layout.bounded_team(layout.largest_group, layout.largest_group) * tuning.lone_held_steps;
    const bool all_but_fills_it = steps >= room - room / 8;
    return lean && all_but_fills_it ? tuning.lone_held_steps : tuning.most_held_steps;
}

void shape_fused(const Layout &layout, Rows &rows, uint64_t steps, uint64_t least_team)
{
    // Where arithmetic is the bound, a second read costs less than merging the large team that could hold a row.
    if (layout.tuning.slow_arithmetic && (is_masked(layout.job) || layout.element_bytes == 1))
    {
        rows.unroll = reread_unroll(layout, rows);
        rows.team = steps / layout.tuning.row_steps;
    }
    else if (!hold_steps(layout, rows, steps, most_held_steps(layout, steps) / pieces_of(layout), 1) &&
             layout.walked_parameters > 0)
    {
        // A scale and a bias need the registers that small elements are unpacked in.
        const bool is_small = layout.element_bytes < 4;
        rows.unroll = is_small ? std::min(rows.unroll, layout.tuning.unroll) : rows.unroll;
        rows.ahead = layout.runs() == 1 ? divide_up(layout.tuning.parameter_steps, is_small ? 2 : 1) : 1;
    }
    const uint64_t neighbours = std::min(steps / pieces_of(layout), layout.tuning.row_neighbours / 2);
    rows.team = layout.bounded_team(std::max({rows.team, least_team, neighbours}), rows.group);

    // A team that tiles the warps is 7% faster, if each member has enough steps to pay for its merge.
    constexpr uint64_t enough_steps = 5;
    const uint64_t warp = layout.device.warp;
    const uint64_t tiling = rows.team <= warp ? power_of_two_above(rows.team) : round_up(rows.team, warp);
    if (divide_up(steps, tiling) >= enough_steps && tiling == layout.bounded_team(tiling, rows.group))
        rows.team = tiling;
    rows.group = layout.group_of_blocks(rows.team, layout.tuning.small_group_size);
}

void shape_streaming(const Layout &layout, Rows &rows, uint64_t steps, uint64_t least_team)
{
    const Tuning &tuning = layout.tuning;
    // Strided rows that start side by side load a line of the cache together with no team.
    const uint64_t neighbours =
        std::min(std::max(divide_up(steps, rows.unroll), std::min<uint64_t>(steps, 2)), tuning.row_neighbours);
    const uint64_t paying = steps / (layout.pass == Pass::Gather ? tuning.row_steps : tuning.map_steps);
    const uint64_t team = std::max(layout.interleaves() ? 1 : std::max(paying, neighbours), least_team);
    rows.team = layout.bounded_team(power_of_two_below(team), rows.group);
}

/** Operations that rescale or re-centre for each chunk get longer ones. */
uint64_t chunk_of(const Layout &layout, const Rows &rows)
{
    const Result result = layout.job.operation->result;
    if (result != Result::Real && result != Result::Layer &&
        layout.job.operation->id != ReductionOperation::MEAN_VARIANCE)
        return rows.width;
    const uint64_t longest = layout.tuning.chunk_elements / (layout.switches.ADDS_PARTNER ? 2 : 1);
    return rows.width * std::clamp<uint64_t>(longest / rows.width, 1, rows.unroll);
}

/** A small team's stores are short, so that with both ends off a boundary most of their sectors would be partial. */
bool pairs_steps(const Switches &switches, const Layout &layout, const Rows &rows)
{
    const uint64_t stored = rows.width * element_bytes(layout.job, OUTPUT);
    uint64_t bits = layout.start_of(OUTPUT);
    for (const Axis &axis : layout.problem.kept)
        bits |= axis.stride[OUTPUT];
    return switches.REWRITES && switches.ACCESS[OUTPUT] == ALIGNED && 2 * stored == layout.tuning.sector_bytes &&
           bits % (2 * rows.width) != 0 && rows.team > 1 && rows.team <= layout.tuning.row_neighbours &&
           layout.runs() == 1 && !layout.general && !ends_early(layout.job);
}

/** Single loads of a 16-bit mask, scale or bias cost a layer norm an eighth. A row's ends go so, and it must be long.
 */
void realign_parameters(Switches &switches, const Layout &layout, const Rows &rows)
{
    const bool is_long = layout.runs() == 1 && layout.count >= rows.group * rows.width && !layout.general;
    for (const size_t operand : {PARTNER, SCALE, BIAS})
    {
        const bool may_be_written = operand == PARTNER && switches.ADDS_PARTNER;
        if (switches.ACCESS[operand] == ADJACENT && element_bytes(layout.job, operand) == 2 &&
            rows.width * 2 == vector_bytes && is_long && !may_be_written && layout.tuning.compiler_schedules)
            switches.ACCESS[operand] = REALIGNED;
    }
}
} // namespace

Rows shape_rows(const Layout &layout)
{
    Rows rows{start_walk(layout, width_of(layout), layout.largest_group)};
    rows.unroll = divide_up(rows.unroll, pieces_of(layout));
    follow_output(layout, rows);
    const uint64_t steps = steps_of(layout, rows.width);
    const uint64_t filling = layout.filling_team(layout.outputs, steps / 2);
    if (layout.pass == Pass::Both)
        shape_fused(layout, rows, steps, filling);
    else
        shape_streaming(layout, rows, steps, filling);
    if (rows.group / rows.team > layout.most_group_outputs)
        rows.group = layout.group_of_blocks(rows.team, rows.team * layout.most_group_outputs);
    fit_one_round(layout, rows, steps);
    // With no loop, a scale and a bias are loaded early, into registers that cost a layer norm a tenth.
    rows.one_round = rows.one_round && !(layout.walked_parameters > 0 && layout.tuning.compiler_schedules);
    return rows;
}

Launch launch_rows(const Layout &layout, const Rows &rows)
{
    Launch launch = start_launch(layout, "rows", steps_of(layout, rows.width), layout.problem.kept);
    const uint64_t group_rows = std::min(rows.group / rows.team, layout.most_group_outputs);
    launch.set_own(rows_t{launch.divisor(layout.run.length / rows.width), launch.divisor(rows.team), group_rows});
    launch.groups = divide_up(layout.outputs, group_rows);
    launch.group_outputs = group_rows;
    launch.parts_adjoin = layout.runs() == 1;

    Switches &switches = launch.switches;
    switches.HAS_EDGES = rows.width > 1;
    switches.CHUNK = chunk_of(layout, rows);
    switches.AHEAD = rows.ahead;
    switches.TEAMED = switches.GATHERS && (rows.team > 1 || layout.general);
    launch.local_bytes = switches.TEAMED ? group_rows * rows.team * layout.entry_bytes : 0;
    set_walk(launch, layout, rows, {layout.run});
    launch.note("chunk", switches.CHUNK);
    switches.REREADS = layout.pass == Pass::Both && launch.work.steps > launch.round_steps && !layout.general &&
                       layout.tuning.steers_cache && rows.team == layout.largest_group;
    switches.PAIRS_STEPS = pairs_steps(switches, layout, rows);
    launch.note_if(switches.PAIRS_STEPS, "paired");
    realign_parameters(switches, layout, rows);
    return launch;
}

Launch launch_plain_rows(const Layout &layout)
{
    Rows rows;
    rows.unroll = layout.tuning.short_unroll();
    rows.group = layout.largest_group;
    rows.team = layout.bounded_team(power_of_two_above(divide_up(layout.count, rows.unroll)), rows.group);
    Launch launch = launch_rows(layout, rows);
    Switches &switches = launch.switches;
    std::replace(switches.ACCESS.begin(), switches.ACCESS.end(), SHARED, SCATTERED);
    switches.SCALE_STEADY = switches.BIAS_STEADY = false;
    return launch;
}
} // namespace clfold::detail
