#include "src/plan/Launch.h"

#include "src/core/Require.h"

namespace clfold::detail
{
void Launch::note(const char *name, uint64_t value)
{
    if (value != 1)
        notes.push_back({name, value});
}

void Launch::note_if(bool condition, const char *words)
{
    if (condition)
        notes.push_back({words, 1});
}

bool operator==(const Launch &a, const Launch &b)
{
    const auto numbers = [](const Launch &launch) {
        return std::tie(launch.own, launch.work.part_steps, launch.groups, launch.parts, launch.group_size);
    };
    return numbers(a) == numbers(b) && a.switches == b.switches;
}

Launch start_launch(const Layout &layout, std::string_view traversal, uint64_t steps, const Axes &kept)
{
    const Job &job = layout.job;
    const Problem &problem = layout.problem;
    Launch launch;
    launch.pass = layout.pass;
    launch.axes = {kept.empty() ? Axes{Axis{}} : kept, problem.reduced};
    launch.work.outputs = layout.outputs;
    launch.work.count = layout.count;
    launch.work.steps = launch.work.part_steps = steps;
    launch.work.input_extent = extent(job.axes, INPUT);
    launch.work.partner_origin = origin(job.axes, PARTNER);

    Switches &switches = launch.switches = layout.switches;
    if (switches.CAUSAL)
        launch.causal = {launch.divisor(outputs_inside(job.axes, 1)), launch.divisor(job.axes[1].length)};
    switches.QUICK_MATH = layout.tuning.quick_math;
    switches.SHORT_OFFSETS = layout.tuning.short_offsets && layout.device.max_buffer_bytes <= uint64_t{1} << 32U;
    switches.RECOMPUTES = !layout.tuning.compiler_schedules;
    switches.SUB_GROUPS = layout.device.sub_groups;
    switches.TRAVERSAL = traversal;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        switches.ACCESS[operand] = layout.touches(operand) ? SCATTERED : UNTOUCHED;
    const auto is_steady = [&](size_t operand) {
        return keeps_shape(job) && layout.touches(operand) && extent(problem.reduced, operand) == 1;
    };
    switches.SCALE_STEADY = is_steady(SCALE);
    switches.BIAS_STEADY = is_steady(BIAS);
    switches.GATHERS = layout.pass != Pass::Rewrite;
    switches.REWRITES = layout.pass != Pass::Gather;
    switches.HAS_WORKSPACE = layout.in_split;
    switches.WIDTH = switches.UNROLL = switches.CHUNK = switches.AHEAD = 1;
    return launch;
}

void set_rounds(Launch &launch, const Layout &layout, uint64_t round_steps, uint64_t unroll, uint64_t setup)
{
    const uint64_t each = layout.pass == Pass::Rewrite ? layout.tuning.map_steps * setup : layout.tuning.part_steps;
    launch.switches.UNROLL = unroll;
    launch.round_steps = round_steps;
    launch.least_part_steps = round_steps * divide_up(each, unroll);
}

void cut_into_parts(Launch &launch, uint64_t parts)
{
    const uint64_t steps = launch.work.steps;
    parts = std::min(parts, steps / launch.least_part_steps);
    if (parts < 2)
        return;
    // Whole rounds, so that only the last part has a ragged end. That can leave the last ones empty.
    launch.work.part_steps = round_up(divide_up(steps, parts), launch.round_steps);
    launch.parts = divide_up(steps, launch.work.part_steps);
}

std::string description_of(const Launch &launch)
{
    const char *const pass = launch.pass == Pass::Gather ? "" : launch.pass == Pass::Rewrite ? "map " : "fused ";
    std::string notes;
    for (const Note &note : launch.notes)
        notes += text(", ", note.words, note.number == 1 ? "" : text(' ', note.number));
    const bool merges = launch.switches.MERGES_FIRST || launch.switches.MERGES_LAST;
    return text(pass, launch.switches.TRAVERSAL, "(group ", launch.group_size, notes,
                launch.parts > 1 ? text(", parts ", launch.parts) : "",
                launch.repeats > 1 ? text(", ", launch.repeats, " times") : "", merges ? ", merging" : "", ')');
}
} // namespace clfold::detail
