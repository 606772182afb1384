// The Shaper's traversals in which each lane has an output of its own.

#include "src/plan/Shaper.h"

namespace clfold::detail
{
namespace
{
/** Each takes a register, and has a bit in a mask. */
constexpr uint64_t most_spread_elements = 32;
constexpr uint64_t usual_spread_width = 4;

/** Every lane has an accumulator, so large ones leave registers for fewer. */
uint64_t most_sweep_lanes(const Job &job)
{
    return entry_bytes(job) <= 8 ? most_lanes : most_lanes / 2;
}

/** The most of @p count things of @p size that fit @p room; if it can, a number that fills vectors of @p width. */
uint64_t fitting(uint64_t count, uint64_t size, uint64_t room, uint64_t width)
{
    const uint64_t most = room / size;
    const uint64_t whole = width / std::gcd(size, width);
    return std::max<uint64_t>(1, count <= most ? count : most >= whole ? most / whole * whole : most);
}
} // namespace

PlanStage Shaper::columns() const
{
    const Roles roles = roles_in(Traversal::COLUMNS);
    const uint64_t steps = positions(_problem.reduced);
    const uint64_t outputs = positions(_problem.kept);
    PlanStage stage = sweep(Traversal::COLUMNS, _tuning.small_group_size);
    const uint64_t width = stage.vector_width;
    stage.unroll = narrowed(std::min<uint64_t>(stage.unroll, power_of_two_above(steps)));
    if (roles.line.length * 2 <= width || width * _element < piece_bytes)
        spread(stage, steps, outputs);
    else if (!is_aligned(roles, _pitch) || (_pass != Pass::GATHER && roles.line.length % width != 0))
        unalign(stage, steps, outputs);
    if (stage.load == VectorLoad::REALIGNED && shift(stage, roles.line.length))
        return stage;
    if (stage.load == VectorLoad::ALIGNED && _pass == Pass::GATHER)
        stage.group_size = narrowed(_group);

    const bool is_spread = stage.load == VectorLoad::SPREAD;
    const uint64_t strips = is_spread ? divide_up(outputs, stage.vector_width)
                                      : divide_up(roles.line.length, width) * positions(roles.outer);
    // A layer's group stays on one line if it can: of several, it would take only scraps.
    const uint64_t line_strips = divide_up(roles.line.length, stage.vector_width);
    if (_pass == Pass::BOTH)
    {
        const auto across_for = [&](uint64_t bytes) {
            return std::min(
                {strips, divide_up(bytes, (is_spread ? 1 : width) * _element), is_spread ? _warp : _group, _group});
        };
        uint64_t across = across_for(_tuning.strip_bytes);
        if (!hold(stage, steps, across)) // then a narrow strip has no merit
        {
            across = std::min(across_for(4 * _tuning.strip_bytes), is_spread ? _warp : std::max(across, line_strips));
            hold(stage, steps, across);
        }
        size_group(stage, stage.team,
                   std::max(_tuning.small_group_size, (is_spread ? std::min(strips, _warp) : across) * stage.team));
        return stage;
    }
    if (_pass == Pass::REWRITE)
    {
        const uint64_t across = is_spread ? std::min(strips, std::max(line_strips, _warp)) : line_strips;
        stage.team = bounded_team(stage, std::min(stage.group_size / across, divide_up(steps, _tuning.map_steps)));
        return stage;
    }
    const uint64_t team = filling_team(strips, steps / (uint64_t{2} * stage.unroll));
    stage.team = bounded_team(stage, strips < _warp ? team : power_of_two_below(team), std::min(strips, _warp));
    return stage;
}

PlanStage Shaper::narrow() const
{
    // The whole group, where one is all that an output will get.
    const bool alone = _pass == Pass::BOTH || is_small();
    PlanStage stage = sweep(Traversal::NARROW, alone ? _group : std::max(_tuning.small_group_size, _pitch));
    const bool aligned = widen(stage);
    const uint64_t steps = lay_out_launch(_problem, stage).geometry.steps;
    const uint64_t wide_line = uint64_t{stage.slabs} * stage.fold * _pitch;
    const bool would_write_gaps = _pass != Pass::GATHER && _slab_roles.line.length < _pitch;
    if (would_write_gaps || stage.vector_width * _element < piece_bytes)
        spread(stage, steps, wide_line);
    else if (!aligned)
        unalign(stage, steps, wide_line);
    widen(stage);

    const geometry_t geometry = lay_out_launch(_problem, stage).geometry;
    if (_pass == Pass::BOTH)
        hold(stage, geometry.steps, geometry.across.value);
    else
        stage.team = bounded_team(stage, geometry.steps / stage.unroll, geometry.across.value);
    size_group(stage, geometry.across.value * stage.team, 0);
    return stage;
}

PlanStage Shaper::sweep(Traversal traversal, uint64_t group) const
{
    const uint64_t lanes = most_sweep_lanes(_job);
    PlanStage stage = stage_of(traversal, std::min(_width, lanes), group);
    if (_pass == Pass::GATHER && lanes < most_lanes) // large accumulators take longer chunks to pay for
        stage.unroll = narrowed(_tuning.held_steps);
    return stage;
}

/** Turns a sweep whose vectors would be unaligned to loads that do not mind. It has about @p steps, of @p line. */
void Shaper::unalign(PlanStage &stage, uint64_t steps, uint64_t line) const
{
    if (stage.load == VectorLoad::UNALIGNED)
        return;
    // Spread loads of small elements are too many. But a realigned sweep stores unaligned, so it must store little.
    if (_pass == Pass::GATHER && _element <= 2 && steps * _element >= 4 * element_bytes(_job, OUTPUT))
        stage.load = VectorLoad::REALIGNED;
    else
        spread(stage, steps, line);
}

/** Gives realigned columns a team whose members each meet one misalignment, if they are tall enough to pay for it.
 *  With no vectors to cut, an argmax of F16 rises from 0.60 to 0.75. */
bool Shaper::shift(PlanStage &stage, uint64_t line) const
{
    const uint64_t period = std::max<uint64_t>(2, _width / std::gcd(_pitch, _width));
    const uint64_t members = _slab_roles.run.length / _tuning.sweep_steps;
    const bool starts_aligned = _job.tensors[INPUT].offset_first_element_in_bytes() % piece_bytes == 0;
    const bool regular = starts_aligned && _problem.reduced.size() == 1 && !uses(_job, PARTNER);
    if (!regular || members < period || _group < 8 * period) // a smaller group would overlap the next too much
        return false;
    const uint64_t strips = divide_up(line, _width);
    const uint64_t most_across = std::min(_group / period, 2 * _warp);
    const uint64_t across = divide_up(strips, divide_up(strips, most_across - 1)) + 1;
    stage.load = VectorLoad::SHIFTED;
    stage.team = narrowed(std::min(members, _group / across) / period * period);
    stage.group_size = narrowed(across * stage.team);
    return true;
}

/** As many bytes in flight as vectors would have, in fewer lanes: each needs a warp's width of the line. */
void Shaper::spread(PlanStage &stage, uint64_t steps, uint64_t line) const
{
    const uint64_t vectors = _pass == Pass::BOTH ? stage.unroll : std::min<uint64_t>(stage.unroll, _tuning.unroll);
    const uint64_t elements = std::min(vectors * piece_bytes / _element, most_spread_elements);
    const uint64_t wanted = std::max(usual_spread_width, elements / power_of_two_above(steps));
    stage.load = VectorLoad::SPREAD;
    stage.vector_width =
        narrowed(power_of_two_below(std::min({wanted, line / _warp, elements, most_sweep_lanes(_job)})));
    stage.unroll = narrowed(std::min({elements / stage.vector_width, power_of_two_above(steps), most_lanes}));
}

/** Lays lines side by side to fill the group. Returns whether its vectors are then all aligned. */
bool Shaper::widen(PlanStage &stage) const
{
    const Roles &roles = _slab_roles;
    const uint64_t room = uint64_t{stage.group_size} * stage.vector_width;
    // With one run, its rows are all the steps there are: fold fewer, so that each work-item has several.
    const uint64_t fold_room =
        roles.more_runs.empty() ? round_up(divide_up(_slab, stage.unroll), _pitch * _width) : room;
    const uint64_t most = fitting(roles.run.length, _pitch, std::min(room, fold_room), _width);
    const uint64_t equal_share = divide_up(roles.run.length, divide_up(roles.run.length, most));
    stage.fold = narrowed(std::min(most, round_up(equal_share, _width / std::gcd(_pitch, _width))));

    // A layer's group should hold what it reads, or at least find it again in the caches.
    const bool whole_slabs = stage.fold == roles.run.length;
    const uint64_t held =
        std::max(room * stage.unroll / positions(roles.more_runs), 2 * _tuning.strip_bytes / _element);
    stage.slabs = narrowed(
        whole_slabs ? fitting(roles.slabs.length, _slab, _pass == Pass::BOTH ? std::min(room, held) : room, _width)
                    : 1);

    const uint64_t run_step = whole_slabs ? 0 : stage.fold * _pitch;
    const uint64_t group_step = stage.slabs < roles.slabs.length ? stage.slabs * _slab : 0;
    return is_aligned(roles, run_step | group_step);
}
} // namespace clfold::detail
