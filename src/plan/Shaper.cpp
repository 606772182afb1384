#include "src/plan/Shaper.h"

namespace clfold::detail
{
uint64_t walked_parameters(const Job &job, const Problem &problem)
{
    uint64_t elements = 0;
    for (const size_t operand : {SCALE, BIAS})
        if (uses(job, operand) && extent(problem.reduced, operand) > 1)
            elements += extent(problem.reduced, operand);
    return elements;
}

Shaper::Shaper(const Job &job, Pass pass, const DeviceProfile &device, const Tuning &tuning, uint64_t group)
    : _job(job), _tuning(tuning), _pass(pass), _problem(fold(job, job.axes)), _slab_roles(roles_in(Traversal::NARROW)),
      _cores(device.cores), _warp(device.warp), _group(group),
      _table(std::min(tuning.table_bytes, device.local_memory_bytes / 2)), _element(element_bytes(job, INPUT)),
      _width(piece_bytes / _element), _pitch(_slab_roles.run.stride[INPUT]), _slab(_slab_roles.run.length * _pitch),
      _tile(tuning.tile_bytes / _element * std::min(group, tuning.group_size) / tuning.group_size)
{}

PlanStage Shaper::shape() const
{
    PlanStage stage = choose();
    const bool staged = stage.traversal == Traversal::TILE;
    if (!staged && stage.traversal != Traversal::LOOPS && _pass != Pass::REWRITE)
        fit_one_round(stage);
    stage.chunk = narrowed(chunk_of(stage));
    stage.local_bytes = (staged ? TILE_BYTES(stage.extent * _element) : 0) +
                        lay_out_launch(_problem, stage).table_size * entry_bytes(_job);
    return stage;
}

/** A round of just the steps that there are needs no loop, and no test of any step but the last. */
void Shaper::fit_one_round(PlanStage &stage) const
{
    const uint64_t each = divide_up(lay_out_launch(_problem, stage).geometry.steps, stage.team);
    // A reduction takes one longer round rather than a second that is all but empty.
    const bool stretches = _pass == Pass::GATHER && stage.load != VectorLoad::SPREAD;
    if (each > std::min<uint64_t>(_tuning.held_steps, uint64_t{stage.unroll} * (stretches ? 2 : 1)))
        return;
    stage.unroll = narrowed(each);
    // With no loop, a row's scale and bias are loaded early, into registers that cost a layer norm a tenth.
    stage.one_round = stage.traversal != Traversal::ROWS || walked_parameters(_job, _problem) == 0;
}

uint64_t Shaper::chunk_of(const PlanStage &stage) const
{
    if (stage.traversal == Traversal::TILE) // bytes come eight at a time; else a last chunk wastes half its length
    {
        const uint64_t share = stage.fold / stage.team / (stage.crosswise ? _slab_roles.run.length : 1);
        return _element == 1 || takes_whole_runs(stage, _slab_roles.run) || share >= 32 ? 8 : 4;
    }
    if (stage.traversal != Traversal::ROWS)
        return stage.unroll;
    // Operations that rescale or re-centre for each chunk get longer ones, as far as the registers go.
    const Result result = _job.operation->result;
    if (result != Result::Real && result != Result::Layer)
        return stage.vector_width;
    const uint64_t longest = uses(_job, PARTNER) ? most_lanes / 2 : most_lanes;
    return stage.vector_width * std::clamp<uint64_t>(longest / stage.vector_width, 1, stage.unroll);
}

PlanStage Shaper::choose() const
{
    if (_table > 0)
        return loops();
    if (_job.single_elements || _job.listed_extent > 0)
        return rows();
    const bool small_slabs = has_small_slabs();
    const bool enough_steps = positions(_slab_roles.more_runs) >= _tuning.unroll || _slab >= _group * _width;
    const bool has_line = _pitch != 1 && roles_in(Traversal::COLUMNS).line.length > 1;
    const PlanStage direct = small_slabs && enough_steps && _pitch <= _group ? narrow() : has_line ? columns() : rows();
    const bool unaligned = direct.load == VectorLoad::REALIGNED || direct.load == VectorLoad::SPREAD;
    if (_tile == 0 || !(small_slabs || unaligned))
        return direct;

    if (direct.traversal == Traversal::NARROW && !unaligned && beats_tile(direct))
        return direct;
    const PlanStage staged = tile();
    return pays(staged) ? staged : loses_to_columns(direct) ? columns() : direct;
}

/** Columns take any layout, with many loads in flight and no lanes to merge: 0.87 where six narrow steps reach 0.53. */
bool Shaper::loses_to_columns(const PlanStage &direct) const
{
    if (direct.traversal == Traversal::ROWS)
        return _slab < _width;
    if (direct.traversal != Traversal::NARROW || _pass == Pass::REWRITE || is_small())
        return false;
    return _pass == Pass::BOTH || (direct.team == 1 && (is_brief(direct) || direct.load == VectorLoad::SPREAD));
}

bool Shaper::is_brief(const PlanStage &direct) const
{
    return lay_out_launch(_problem, direct).geometry.steps / direct.team < _tuning.sweep_steps;
}

/** For an aligned narrow sweep. If it folds a run, the tensor must be small. */
bool Shaper::beats_tile(const PlanStage &direct) const
{
    return _pass != Pass::BOTH && !is_brief(direct) && (direct.fold == _slab_roles.run.length || is_small());
}

bool Shaper::is_small() const
{
    return positions(_job.axes) * _element < _tuning.split_bytes;
}

bool Shaper::has_small_slabs() const
{
    const Roles &roles = _slab_roles;
    if (_pitch != 1)
        return roles.line.length > 1 && _pitch * _element < _tuning.narrow_line_bytes && _pitch < _tuning.narrow_line;
    if (_slab % _width == 0 && is_aligned(roles, roles.slabs.stride[INPUT]))
        return _slab * _element < _tuning.short_row_bytes;
    const bool dear_edges = !roles.more_runs.empty() || _pass == Pass::REWRITE;
    return _slab * _element < _tuning.short_unaligned_row_bytes * (dear_edges ? 2 : 1);
}

PlanStage Shaper::rows() const
{
    const bool vectors = _pitch == 1 && !_job.single_elements && _slab >= _width;
    PlanStage stage = stage_of(Traversal::ROWS, vectors ? _width : 1, _group);
    const uint64_t steps = lay_out_launch(_problem, stage).geometry.steps;
    const uint64_t filling = filling_team(positions(_problem.kept), steps / 2);
    if (_pass == Pass::BOTH)
    {
        if (!hold(stage, steps, 1) && walked_parameters(_job, _problem) > 0)
            stage.ahead = narrowed(_tuning.parameter_steps);
        stage.team = bounded_team(stage, std::max<uint64_t>({stage.team, filling, std::min<uint64_t>(steps, 4)}));
        // A team that tiles the warps is 7% faster, if it has five steps each: fewer do not pay for its merge.
        const uint64_t round_team = stage.team <= _warp ? power_of_two_above(stage.team) : round_up(stage.team, _warp);
        if (divide_up(steps, round_team) >= 5 && round_team == bounded_team(stage, round_team))
            stage.team = narrowed(round_team);
        size_group(stage, stage.team, _tuning.small_group_size);
        return stage;
    }
    // Up to 8 neighbours load a line of the cache together. Strided rows that start side by side do so with no team.
    const bool interleaved = !_problem.kept.empty() && _problem.kept.front().stride[INPUT] - 1 < _pitch - 1;
    const uint64_t neighbours = std::clamp<uint64_t>(divide_up(steps, stage.unroll), std::min<uint64_t>(steps, 2), 8);
    const uint64_t streaming =
        std::max(steps / (_pass == Pass::GATHER ? _tuning.row_steps : _tuning.map_steps), neighbours);
    stage.team = bounded_team(stage, power_of_two_below(std::max(interleaved ? 1 : streaming, filling)));
    return stage;
}

PlanStage Shaper::stage_of(Traversal traversal, uint64_t width, uint64_t group) const
{
    PlanStage stage;
    stage.traversal = traversal;
    stage.pass = _pass;
    stage.load = _tuning.loads_unaligned && width > 1 ? VectorLoad::UNALIGNED : VectorLoad::ALIGNED;
    stage.vector_width = narrowed(width);
    stage.unroll = narrowed(_pass == Pass::BOTH ? _tuning.held_steps : _tuning.unroll);
    stage.group_size = narrowed(std::min(group, _group));
    return stage;
}

Roles Shaper::roles_in(Traversal traversal) const
{
    PlanStage stage;
    stage.traversal = traversal;
    return cast_roles(_problem, stage);
}

bool Shaper::is_aligned(const Roles &roles, uint64_t steps) const
{
    uint64_t bits = steps | _job.tensors[INPUT].offset_first_element_in_bytes() / _element;
    for (const Axes *axes : {&roles.more_runs, &roles.outer})
        for (const Axis &axis : *axes)
            bits |= axis.stride[INPUT];
    return bits % _width == 0;
}

uint64_t Shaper::filling_team(uint64_t teams, uint64_t rounds) const
{
    return std::min(divide_up(_cores * _tuning.items_per_core, teams), rounds);
}

uint32_t Shaper::bounded_team(const PlanStage &stage, uint64_t team, uint64_t across) const
{
    return narrowed(std::max<uint64_t>(1, std::min({team, _tuning.largest_team, stage.group_size / across})));
}

bool Shaper::hold(PlanStage &stage, uint64_t steps, uint64_t across) const
{
    stage.group_size = narrowed(_group);
    const uint64_t largest = bounded_team(stage, _group, across);
    // A lone group would wait for each load of a scale or a bias, and has no registers for a partner.
    const bool lean = _element >= 4 && !uses(_job, PARTNER) && walked_parameters(_job, _problem) == 0;
    const bool lone = lean && steps * 8 >= largest * _tuning.lone_held_steps * 7;
    const uint64_t in_row = lone ? _tuning.lone_held_steps : _tuning.most_held_steps;
    const uint64_t most = stage.traversal == Traversal::ROWS ? in_row : stage.unroll;
    uint64_t unroll = stage.unroll;
    while (unroll < most && steps > largest * unroll)
        unroll *= 2;
    const bool held = steps <= largest * unroll;
    // Holding more of a longer row pays too, unless the registers are needed for unpacking.
    if (held || _element >= 4)
        stage.unroll = narrowed(std::min(unroll, std::max<uint64_t>(2, power_of_two_above(steps))));
    stage.team = bounded_team(stage, divide_up(steps, stage.unroll), across);
    return held;
}

void Shaper::size_group(PlanStage &stage, uint64_t block, uint64_t size) const
{
    const uint64_t used = std::max<uint64_t>(1, std::min(size, _group) / block) * block;
    stage.group_size = narrowed(_warp > 1 ? std::min(_group, round_up(used, _warp)) : _group);
}
} // namespace clfold::detail
