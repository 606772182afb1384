#include "src/plan/traversals/Walk.h"

namespace clfold::detail
{
namespace
{
/** What a lane holds of each step. One that is loaded on its own takes a whole register. */
uint64_t held_bytes(const Layout &layout, const Walk &walk)
{
    const uint64_t partner = element_bytes(layout.job, PARTNER);
    const bool packed = partner == 0 || stays_aligned(layout, walk, PARTNER);
    const bool unpacked = walk.loads == Loads::Adjacent || (walk.loads == Loads::Realigned && walk.follows_output);
    return (unpacked ? std::max<uint64_t>(layout.element_bytes, 4) : layout.element_bytes) +
           (packed ? partner : std::max<uint64_t>(partner, 4));
}

access_t access_of(const Layout &layout, const Walk &walk, const Axes &lane_axes, size_t operand)
{
    if (!layout.touches(operand))
        return UNTOUCHED;
    if (!is_written(operand) && operand != INPUT && extent(lane_axes, operand) == 1)
        return SHARED;
    const auto follows_input = [&](const Axis &axis) { return axis.stride[operand] == axis.stride[INPUT]; };
    if (walk.loads == Loads::Spread || walk.width == 1 ||
        !std::all_of(lane_axes.begin(), lane_axes.end(), follows_input))
        return SCATTERED;
    if (operand == INPUT)
        return walk.loads == Loads::Realigned ? REALIGNED : walk.loads == Loads::Adjacent ? ADJACENT : ALIGNED;
    const bool is_vector = walk.width * element_bytes(layout.job, operand) >= least_vector_bytes;
    return is_vector && stays_aligned(layout, walk, operand) ? ALIGNED : ADJACENT;
}
} // namespace

bool stays_aligned(const Layout &layout, const Walk &walk, size_t operand)
{
    const size_t leader = walk.follows_output ? OUTPUT : INPUT;
    const uint64_t led = walk.loads == Loads::Aligned || walk.follows_output || is_shifted_map(layout, walk) ? 1 : 0;
    uint64_t bits = layout.start_of(operand) - led * layout.start_of(leader);
    size_t unit_axes = 0; // the first is the lanes'; windows that overlap have another
    for (const Axes *axes : {&layout.problem.kept, &layout.problem.reduced})
        for (const Axis &axis : *axes)
            if (axis.stride[operand] != 1 || axis.stride[INPUT] != 1 || ++unit_axes > 1)
                bits |= axis.stride[operand] - led * axis.stride[leader];
    return bits % walk.width == 0;
}

Walk start_walk(const Layout &layout, uint64_t width, uint64_t group)
{
    Walk walk;
    walk.width = width;
    const Tuning &tuning = layout.tuning;
    const uint64_t usual = layout.pass == Pass::Both     ? tuning.held_steps
                           : layout.pass == Pass::Gather ? tuning.unroll
                                                         : tuning.short_unroll();
    walk.unroll = bounded_unroll(layout, walk, usual);
    walk.group = std::min(group, layout.largest_group);
    return walk;
}

uint64_t bounded_unroll(const Layout &layout, const Walk &walk, uint64_t unroll)
{
    const Tuning &tuning = layout.tuning;
    const Job &job = layout.job;
    uint64_t bytes = tuning.round_bytes;
    for (const size_t operand : {SCALE, BIAS})
        if (layout.walked_parameters > 0 && uses(job, operand) && !stays_aligned(layout, walk, operand))
            bytes -= vector_bytes; // which it takes more, unpacked
    const uint64_t burden = is_masked(job) || ends_early(job) ? 4 : uses(job, PARTNER) || has_wide_indices(job) ? 2 : 1;
    const uint64_t elements = std::min(tuning.round_elements / burden, bytes / held_bytes(layout, walk));
    return std::clamp<uint64_t>(elements / walk.width, 1, unroll);
}

uint64_t reread_unroll(const Layout &layout, const Walk &walk)
{
    return std::clamp<uint64_t>(layout.tuning.reread_bytes / (walk.width * held_bytes(layout, walk)), 1, walk.unroll);
}

bool hold_steps(const Layout &layout, Walk &walk, uint64_t steps, uint64_t most_unroll, uint64_t across)
{
    walk.group = layout.largest_group;
    const uint64_t largest_team = layout.bounded_team(walk.group, walk.group, across);
    uint64_t unroll = walk.unroll;
    while (unroll < bounded_unroll(layout, walk, most_unroll) && steps > largest_team * unroll)
        unroll *= 2;
    const bool held = steps <= largest_team * unroll;
    // Holding more of a longer walk pays too, unless the registers are needed for unpacking.
    if (held || layout.element_bytes >= (uses(layout.job, PARTNER) ? 4 : 2))
        walk.unroll = layout.unroll_for(unroll, std::max<uint64_t>(2, steps));
    if (!held)
        walk.unroll = reread_unroll(layout, walk);
    walk.team = layout.bounded_team(divide_up(steps, walk.unroll), walk.group, across);
    return held;
}

void fit_one_round(const Layout &layout, Walk &walk, uint64_t steps)
{
    // A reduction takes one longer round rather than a second that is all but empty.
    const bool stretches = layout.pass == Pass::Gather && walk.loads != Loads::Spread;
    const uint64_t longest = std::min(layout.tuning.held_steps, walk.unroll * (stretches ? 2 : 1));
    const uint64_t each = divide_up(steps, walk.team);
    if (layout.pass == Pass::Rewrite)
        return;
    if (each > bounded_unroll(layout, walk, longest))
    {
        // A sweep pays for the steps that its last round lacks, and a layer holds that round. It shows if there are
        // two or three.
        if ((layout.pitch != 1 || layout.pass == Pass::Both) && each <= 3 * walk.unroll && !layout.general)
            walk.unroll = equal_share(each, walk.unroll);
        return;
    }
    // Lengths that change must make do with few programs.
    const uint64_t half = layout.tuning.held_steps / 2;
    walk.unroll = !layout.general ? each : each <= half ? std::min(walk.unroll, half) : walk.unroll;
    walk.one_round = !layout.general && !ends_early(layout.job);
}

void set_walk(Launch &launch, const Layout &layout, const Walk &walk, const Axes &lane_axes, uint64_t setup)
{
    Switches &switches = launch.switches;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        switches.ACCESS[operand] = access_of(layout, walk, lane_axes, operand);
    switches.WIDTH = walk.width;
    switches.SURE_STEPS = walk.one_round ? walk.unroll - (walk.team > 1 || switches.HAS_EDGES ? 1 : 0) : 0;
    set_rounds(launch, layout, walk.team * walk.unroll, walk.unroll, setup);
    launch.group_size = walk.group;
    launch.note("vector", walk.width);
    launch.note("unroll", walk.unroll);
    launch.note("team", walk.team);
    launch.note_if(walk.loads == Loads::Realigned, "realigned");
    launch.note_if(walk.loads == Loads::Adjacent, "unaligned");
    launch.note_if(walk.loads == Loads::Shifted, "shifted");
    launch.note_if(walk.loads == Loads::Spread, "spread");
}
} // namespace clfold::detail
