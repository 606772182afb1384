#include "src/plan/traversals/Narrow.h"

#include <numeric>

namespace clfold::detail
{
namespace
{
/** The kept axes as the kernel takes them: the line, the slabs, and the rest. One that is missing has length 1. */
struct Kept
{
    Axis line;
    Axis slabs;
    /** How many of the problem's axes those two are. */
    size_t taken = 0;
};

Kept kept_of(const Layout &layout)
{
    const Axes &axes = layout.problem.kept;
    Kept kept;
    if (layout.line.length > 1 && layout.line.length <= layout.pitch)
        kept.line = axes[kept.taken++];
    if (kept.taken < axes.size() && axes[kept.taken].stride[INPUT] == layout.slab)
        kept.slabs = axes[kept.taken++];
    return kept;
}

uint64_t wide_line(const Layout &layout, const Narrow &narrow)
{
    return narrow.group_slabs * narrow.step_lines * layout.pitch;
}

uint64_t across_of(const Layout &layout, const Narrow &narrow)
{
    return divide_up(wide_line(layout, narrow), narrow.width);
}

/** The most of @p count things of @p size that fit @p room; if it can, a number that fills vectors of @p width. */
uint64_t fitting(uint64_t count, uint64_t size, uint64_t room, uint64_t width)
{
    const uint64_t most = room / size;
    const uint64_t whole = width / std::gcd(size, width);
    return std::max<uint64_t>(1, count <= most ? count : most >= whole ? most / whole * whole : most);
}

/** Lays lines side by side to fill the group. Returns whether its vectors are then all aligned. */
bool widen(const Layout &layout, Narrow &narrow)
{
    const Kept kept = kept_of(layout);
    const uint64_t pitch = layout.pitch;
    const uint64_t lines = layout.run.length;
    const uint64_t vector = layout.full_width;
    const uint64_t room = narrow.group * narrow.width;
    // With one run, its lines are all the steps there are: take fewer at once, so that each work-item has several.
    const uint64_t line_room =
        layout.runs() == 1 ? round_up(divide_up(layout.slab, narrow.unroll), pitch * vector) : room;
    const uint64_t most = fitting(lines, pitch, std::min(room, line_room), vector);
    narrow.step_lines = std::min(most, round_up(equal_share(lines, most), vector / std::gcd(pitch, vector)));

    // A layer's group should hold what it reads, or at least find it again in the caches.
    const bool whole_slabs = narrow.step_lines == lines;
    const uint64_t held =
        std::max(room * narrow.unroll / layout.runs(), 2 * layout.tuning.strip_bytes / layout.element_bytes);
    const uint64_t slab_room = layout.pass == Pass::Both ? std::min(room, held) : room;
    const uint64_t allowed = std::min(layout.most_group_outputs / kept.line.length, room) * layout.slab;
    narrow.group_slabs =
        whole_slabs ? fitting(kept.slabs.length, layout.slab, std::min(slab_room, allowed), vector) : 1;

    const uint64_t run_step = whole_slabs ? 0 : narrow.step_lines * pitch;
    const uint64_t group_step = narrow.group_slabs < kept.slabs.length ? narrow.group_slabs * layout.slab : 0;
    return layout.is_aligned(narrow.width, kept.taken, run_step | group_step);
}
} // namespace

Narrow shape_narrow(const Layout &layout)
{
    // The whole group, where one is all that an output will get.
    const bool alone = layout.pass == Pass::Both || layout.is_small();
    const uint64_t group = alone ? layout.largest_group : std::max(layout.tuning.small_group_size, layout.pitch);
    Layout any_lanes = layout; // which share outputs here
    any_lanes.most_group_outputs = UINT64_MAX;
    Narrow narrow{start_sweep(any_lanes, group)};
    if (!layout.tuning.compiler_schedules) // Mesa's would spill the places of more lanes, or of more steps
    {
        narrow.width = std::min(narrow.width, most_lanes / 2);
        if (layout.element_bytes >= 4 && layout.pass == Pass::Gather)
            narrow.unroll = std::min(narrow.unroll, layout.tuning.unroll);
    }
    shorten_crowded_round(layout, narrow);
    const bool aligned = widen(layout, narrow);
    const bool would_write_gaps = layout.pass != Pass::Gather && kept_of(layout).line.length < layout.pitch;
    if (would_write_gaps || is_below_a_vector(layout, narrow))
        spread(any_lanes, narrow, narrow_steps(layout, narrow), wide_line(layout, narrow));
    else if (!aligned)
        avoid_unaligned(any_lanes, narrow, narrow_steps(layout, narrow), wide_line(layout, narrow));
    widen(layout, narrow);

    const uint64_t steps = narrow_steps(layout, narrow);
    const uint64_t across = across_of(layout, narrow);
    if (layout.pass == Pass::Both)
        hold_steps(layout, narrow, steps, narrow.unroll, across);
    else
        narrow.team = layout.bounded_team(steps / narrow.unroll, narrow.group, across);
    narrow.group = layout.group_of_blocks(across * narrow.team, 0);
    fit_one_round(layout, narrow, steps);
    return narrow;
}

uint64_t narrow_steps(const Layout &layout, const Narrow &narrow)
{
    return divide_up(layout.run.length, narrow.step_lines) * layout.runs();
}

Launch launch_narrow(const Layout &layout, const Narrow &narrow)
{
    const uint64_t steps = narrow_steps(layout, narrow);
    const Kept kept = kept_of(layout);
    Axes axes{kept.line, kept.slabs};
    axes.append(layout.problem.kept.begin() + kept.taken, layout.problem.kept.end());
    Launch launch = start_launch(layout, "narrow", steps, axes);
    const uint64_t slab_groups = divide_up(kept.slabs.length, narrow.group_slabs);
    launch.set_own(narrow_t{launch.divisor(steps / layout.runs()), launch.divisor(across_of(layout, narrow)),
                            launch.divisor(slab_groups), narrow.group_slabs, narrow.step_lines, narrow.team});
    launch.groups = layout.outputs / (kept.line.length * kept.slabs.length) * slab_groups;
    launch.group_outputs = narrow.group_slabs * kept.line.length;

    Switches &switches = launch.switches;
    switches.PARTIAL_STEPS = true;
    switches.RAGGED =
        layout.run.length % narrow.step_lines != 0 || (layout.general && layout.run.length > narrow.step_lines);
    // A lane without an element would load from another work-item's place, which that one may be rewriting.
    switches.GUARDS_LANES = switches.RAGGED || switches.REWRITES;
    const uint64_t entries = narrow.team * narrow.step_lines * narrow.group_slabs * kept.line.length;
    const uint64_t setup = narrow.width / 2 + 1; // each lane must find its own place
    set_sweep(launch, layout, narrow, {kept.line, layout.run, kept.slabs}, switches.GATHERS ? entries : 0, setup);
    launch.note("lines", narrow.step_lines);
    launch.note("slabs", narrow.group_slabs);
    return launch;
}
} // namespace clfold::detail
