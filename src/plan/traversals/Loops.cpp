#include "src/plan/traversals/Loops.h"

namespace clfold::detail
{
namespace
{
/** A shorter run is not worth a vector of its own. */
constexpr uint64_t least_lanes = 4;

/** An equal share of the line, in whole vectors if it can. A layer should find its strip in the cache again. */
uint64_t strip_outputs(const Layout &layout, const Loops &loops, uint64_t room)
{
    const Tuning &tuning = layout.tuning;
    uint64_t most = layout.pass == Pass::Both ? tuning.cached_bytes / (layout.count * layout.element_bytes) : room;
    // Outputs that take turns lose nothing by going to other cores.
    most = loops.side_by_side ? std::max(most, tuning.strip_bytes / layout.element_bytes)
                              : std::min(most, layout.outputs / (layout.device.cores * tuning.groups_per_core));
    most = std::clamp<uint64_t>(most, 1, room);
    most = most < most_lanes ? most : most / most_lanes * most_lanes;
    return std::min({loops.line.length, most, round_up(equal_share(loops.line.length, most), most_lanes)});
}

access_t access_of(const Layout &layout, const Loops &loops, size_t operand)
{
    if (!layout.touches(operand))
        return UNTOUCHED;
    if (takes_single_elements(layout.job))
        return SCATTERED;
    // A reduction's results, and what it adds to them, go along the line.
    const bool of_results = (is_written(operand) || operand == BIAS) && !keeps_shape(layout.job);
    Axes axes;
    if (of_results || loops.side_by_side)
        axes.push_back(loops.line);
    if (!of_results && (loops.run_lanes > 1 || !loops.side_by_side))
        axes.push_back(layout.run);
    if (!is_written(operand) && operand != INPUT && extent(axes, operand) == 1)
        return SHARED;
    const bool dense = axes[0].stride[operand] == 1 && (axes.size() == 1 || axes[1].stride[operand] == axes[0].length);
    return dense ? ADJACENT : SCATTERED;
}

void choose_round(Switches &switches, const Layout &layout, const Loops &loops, uint64_t run_steps)
{
    if (!switches.GATHERS)
        return;
    const Tuning &tuning = layout.tuning;
    const uint64_t usual = layout.entry_bytes > small_entry_bytes ? tuning.held_steps : tuning.unroll;
    const bool is_known = !layout.general && !ends_early(layout.job);
    switches.CHUNK = is_known ? equal_share(run_steps * layout.runs(), usual) : usual;
    // A round of just the steps that there are needs no tests but of its last, and starts from a known state.
    if (!is_known || layout.in_split || layout.runs() > 1 || run_steps > tuning.most_held_steps)
        return;
    switches.CHUNK = switches.SURE_STEPS = run_steps;
    if (loops.side_by_side && switches.ACCESS[INPUT] == SCATTERED && loops.line.stride[INPUT] < least_lanes)
        switches.LINE_STRIDE = loops.line.stride[INPUT];
}

bool has_line(const Layout &layout)
{
    return !layout.problem.kept.empty() && layout.job.listed_extent == 0;
}
} // namespace

Loops shape_loops(const Layout &layout)
{
    Loops loops;
    loops.line = has_line(layout) ? layout.problem.kept.front() : Axis{};
    const uint64_t line = loops.line.length;
    // A merge goes from one half of the table to the other.
    const uint64_t room =
        std::min(layout.tuning.table_bytes, layout.device.local_memory_bytes / 2) / 2 / layout.entry_bytes;
    const bool in_step = !ends_early(layout.job); // else each output has steps of its own
    const bool dense_line = in_step && line > 1 && loops.line.stride[INPUT] == 1;
    const bool short_run = layout.run.length < most_lanes;
    // A short sum is quicker element by element, with no lanes to merge.
    const Result result = layout.job.operation->result;
    const bool has_vector = layout.pitch == 1 && layout.run.length >= least_lanes && !layout.general &&
                            result != Result::Total && result != Result::Average;
    // Short lines that follow each other are taken several at once.
    const bool joins_lines = dense_line && layout.pitch == line && !short_run &&
                             line <= std::min(layout.tuning.short_line, room / most_lanes);

    loops.side_by_side = joins_lines || (dense_line && line >= most_lanes) ||
                         (in_step && short_run && !has_vector && line > layout.run.length);
    // One vector of lanes: more would not stay in registers.
    if (joins_lines || (!loops.side_by_side && (!short_run || has_vector)))
        loops.run_lanes = power_of_two_below(std::min({most_lanes, room, layout.run.length}));
    loops.strip_outputs = joins_lines ? line : strip_outputs(layout, loops, room / loops.run_lanes);
    return loops;
}

Launch launch_loops(const Layout &layout, const Loops &loops)
{
    Axes kept = layout.problem.kept;
    if (!has_line(layout))
        kept.insert(kept.begin(), loops.line);
    const uint64_t run_steps = divide_up(layout.run.length, loops.run_lanes);
    Launch launch = start_launch(layout, "loops", run_steps * layout.runs(), kept);
    const uint64_t line_strips = divide_up(loops.line.length, loops.strip_outputs);
    const uint64_t group_strips =
        layout.in_split ? 1 : divide_up(layout.tuning.least_group_elements, loops.strip_outputs * layout.count);
    launch.set_own(loops_t{launch.divisor(run_steps), launch.divisor(loops.strip_outputs), launch.divisor(line_strips),
                           group_strips});
    launch.groups = divide_up(layout.outputs / loops.line.length * line_strips, group_strips);
    launch.group_outputs = loops.strip_outputs;
    launch.local_bytes = 2 * loops.strip_outputs * loops.run_lanes * layout.entry_bytes;

    Switches &switches = launch.switches;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        switches.ACCESS[operand] = access_of(layout, loops, operand);
    switches.IN_LOOPS = true;
    switches.SIDE_BY_SIDE = loops.side_by_side;
    switches.RUN_LANES = loops.run_lanes;
    choose_round(switches, layout, loops, run_steps);
    set_rounds(launch, layout, switches.CHUNK, switches.CHUNK);
    launch.note("unroll", switches.UNROLL);
    launch.note("lanes", loops.run_lanes);
    launch.note("outputs", loops.strip_outputs);
    launch.note_if(loops.side_by_side, "side by side");
    launch.note_if(switches.ACCESS[INPUT] == SCATTERED, "scattered");
    return launch;
}
} // namespace clfold::detail
