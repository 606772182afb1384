#include "src/plan/Stages.h"

#include "src/plan/Geometry.h"

namespace clfold::detail
{
namespace
{
/** Lanes and steps each have a bit in a mask, and spread lanes each a register. */
constexpr uint64_t most_lanes = 16;
constexpr uint64_t most_spread_elements = 32;

uint32_t narrowed(uint64_t n)
{
    return static_cast<uint32_t>(n);
}

class Shaper
{
public:
    Shaper(const Job &job, Pass pass, const DeviceProfile &device, const Tuning &tuning, uint64_t group)
        : _job(job), _problem(fold(job, job.axes)), _slab_roles(cast_roles(_problem, Traversal::TILE)), _tuning(tuning),
          _pass(pass), _cores(device.cores), _warp(device.warp), _group(group), _element(element_bytes(job, INPUT)),
          _width(std::min(tuning.vector_bytes / _element, most_lanes)), _pitch(_slab_roles.run.stride[INPUT]),
          _slab(_slab_roles.run.length * _pitch), _tile(tuning.tile_bytes / _element * group / tuning.group_size)
    {}

    PlanStage shape() const
    {
        const Roles &roles = _slab_roles;
        if (_job.single_elements || _job.listed_extent > 0)
            return rows();
        const bool small_slabs = _pitch == 1 ? has_short_rows() : roles.line.length > 1 && has_narrow_lines();
        if (small_slabs && roles.more_runs.empty() && roles.slabs.length > 1 && _slab <= _tile / 2)
            return tile();
        const bool enough_steps = positions(roles.more_runs) >= _tuning.unroll || _slab >= _group * _width;
        if (small_slabs && _pitch <= _group && enough_steps)
            return narrow();
        if (_pitch == 1 || cast_roles(_problem, Traversal::COLUMNS).line.length == 1)
            return rows();
        return columns();
    }

private:
    bool has_short_rows() const
    {
        if (_slab % _width == 0 && is_aligned(_slab_roles, _slab_roles.slabs.stride[INPUT]))
            return _slab * _element < _tuning.short_row_bytes;
        return _slab * _element < (_slab_roles.more_runs.empty() ? _tuning.short_unaligned_row_bytes : _tuning.short_run_bytes);
    }

    bool has_narrow_lines() const { return _pitch * _element < _tuning.narrow_line_bytes; }

    /** Whether the outer axes, and the steps that a traversal adds, all keep a vector's alignment. */
    bool is_aligned(const Roles &roles, uint64_t steps) const
    {
        uint64_t bits = steps | _job.tensors[INPUT].offset_first_element_in_bytes() / _element;
        for (const Axes *axes : {&roles.more_runs, &roles.outer})
            for (const Axis &axis : *axes)
                bits |= axis.stride[INPUT];
        return bits % _width == 0;
    }

    PlanStage stage_of(Traversal traversal, uint64_t width) const
    {
        PlanStage stage;
        stage.traversal = traversal;
        stage.pass = _pass;
        stage.load = _tuning.loads_unaligned && width > 1 ? VectorLoad::UNALIGNED : VectorLoad::ALIGNED;
        stage.vector_width = narrowed(width);
        stage.unroll = narrowed(_pass == Pass::BOTH ? _tuning.held_steps : _tuning.unroll);
        stage.group_size = narrowed(_group);
        return stage;
    }

    /** Turns a sweep whose vectors would be unaligned to loads that do not mind. It has about @p steps, of @p line. */
    void unalign(PlanStage &stage, uint64_t steps, uint64_t line) const
    {
        if (stage.load == VectorLoad::UNALIGNED)
            return;
        if (_pass == Pass::GATHER && _element <= _tuning.realigned_element_bytes)
            stage.load = VectorLoad::REALIGNED;
        else
            spread(stage, steps, line);
    }

    /** As many bytes in flight as vectors would have, in fewer lanes: each needs a warp's width of the line. */
    void spread(PlanStage &stage, uint64_t steps, uint64_t line) const
    {
        const uint64_t elements = std::min(stage.unroll * _width, most_spread_elements);
        const uint64_t enough_steps = power_of_two_below(2 * steps - 1);
        const uint64_t wanted = std::max(_tuning.spread_width, elements / enough_steps);
        stage.load = VectorLoad::SPREAD;
        stage.vector_width = narrowed(power_of_two_below(std::min({wanted, line / _warp, elements, most_lanes})));
        stage.unroll = narrowed(std::min(elements / stage.vector_width, enough_steps));
    }

    /** The team that fills the device with @p teams of them, if each member still has one of @p rounds. */
    uint64_t filling_team(uint64_t teams, uint64_t rounds) const
    {
        return std::min(divide_up(_cores * _tuning.items_per_core, teams), rounds);
    }

    uint32_t bounded_team(uint64_t team, uint64_t across = 1) const
    {
        return narrowed(std::max<uint64_t>(1, std::min({team, _tuning.largest_team, _group / across})));
    }

    /** A layer's team: one that holds all @p steps in registers if there is one, else the largest. */
    void hold(PlanStage &stage, uint64_t steps, uint64_t across) const
    {
        const uint64_t largest = bounded_team(_group, across);
        const uint64_t usual = stage.unroll;
        const uint64_t most = stage.load == VectorLoad::SPREAD ? usual : _tuning.most_held_steps;
        uint64_t unroll = usual;
        while (unroll < most && steps > largest * unroll)
            unroll *= 2;
        stage.unroll = narrowed(steps > largest * unroll ? usual : unroll);
        stage.team = bounded_team(divide_up(steps, stage.unroll), across);
    }

    /** Drops the warps that would have nothing to do, if the group is made of whole blocks of @p block work-items. */
    void trim_group(PlanStage &stage, uint64_t block, uint64_t most_blocks) const
    {
        const uint64_t used = std::min(_group / block, most_blocks) * block;
        if (_warp > 1)
            stage.group_size = narrowed(std::min(_group, round_up(used, _warp)));
    }

    PlanStage rows() const
    {
        const bool vectors = _pitch == 1 && !_job.single_elements;
        // A run too short for the widest vector may fill a narrower one, down to 16 bytes.
        const uint64_t width = std::min(_width, power_of_two_below(_slab));
        PlanStage stage = stage_of(Traversal::ROWS, vectors && width * _element >= tile_vector_bytes ? width : 1);
        const uint64_t steps = lay_out_launch(_problem, stage).geometry.steps;
        const uint64_t filling = filling_team(positions(_problem.kept), steps / 2);
        if (_pass == Pass::BOTH)
        {
            hold(stage, steps, 1);
            stage.team = bounded_team(std::max<uint64_t>({stage.team, filling, steps > 1 ? 2U : 1U}));
            trim_group(stage, stage.team, _group);
            return stage;
        }
        // Strided rows that start side by side already load as neighbours, one work-item each.
        const bool interleaved = !_problem.kept.empty() && _problem.kept.front().stride[INPUT] - 1 < _pitch - 1;
        const uint64_t share = _pass == Pass::GATHER ? _tuning.row_steps : _tuning.map_steps;
        const uint64_t line_of_cache = std::min<uint64_t>(divide_up(steps, stage.unroll), 8);
        const uint64_t streaming = interleaved ? 1 : std::max({steps / share, line_of_cache, std::min<uint64_t>(steps, 2)});
        stage.team = bounded_team(power_of_two_below(std::max(streaming, filling)));
        return stage;
    }

    PlanStage columns() const
    {
        const Roles roles = cast_roles(_problem, Traversal::COLUMNS);
        const uint64_t steps = positions(_problem.reduced);
        PlanStage stage = stage_of(Traversal::COLUMNS, roles.line.length * 2 > _width ? _width : 1);
        const bool ragged = _pass != Pass::GATHER && roles.line.length % _width != 0;
        if (stage.vector_width > 1 && (ragged || !is_aligned(roles, _pitch)))
            unalign(stage, steps, roles.line.length);

        const uint64_t strips = divide_up(roles.line.length, stage.vector_width) * positions(roles.outer);
        if (_pass == Pass::BOTH)
        {
            const uint64_t adjacent = stage.load == VectorLoad::SPREAD ? 1 : stage.vector_width;
            hold(stage, steps, std::min({strips, divide_up(_tuning.strip_bytes, adjacent * _element), _group}));
            return stage;
        }
        const uint64_t team = _pass == Pass::REWRITE ? _group / std::min(strips, _group) : filling_team(strips, steps / (uint64_t{2} * stage.unroll));
        stage.team = bounded_team(strips < _warp ? team : power_of_two_below(team), std::min(strips, _warp));
        return stage;
    }

    /** The most of @p count things of @p size that fit @p room; if it can, a number that fills whole vectors. */
    uint64_t fitting(uint64_t count, uint64_t size, uint64_t room) const
    {
        const uint64_t most = room / size;
        const uint64_t whole = _width / std::gcd(size, _width);
        return std::max<uint64_t>(1, count <= most ? count : most >= whole ? most / whole * whole : most);
    }

    /** Lays lines side by side to fill the group. Returns whether its vectors are then all aligned. */
    bool widen(PlanStage &stage) const
    {
        const Roles &roles = _slab_roles;
        const uint64_t room = _group * stage.vector_width;
        // With one run, its rows are all the steps there are: fold fewer, so that each work-item has several.
        const uint64_t fold_room = roles.more_runs.empty() ? round_up(divide_up(_slab, stage.unroll), _pitch * _width) : room;
        stage.fold = narrowed(fitting(roles.run.length, _pitch, std::min(room, fold_room)));
        const bool whole_slabs = stage.fold == roles.run.length;
        // A layer's group should hold what it reads, or at least find it again in the caches.
        const uint64_t strip = std::max(room * stage.unroll / positions(roles.more_runs), 2 * _tuning.strip_bytes / _element);
        stage.slabs = narrowed(whole_slabs ? fitting(roles.slabs.length, _slab, _pass == Pass::BOTH ? std::min(room, strip) : room) : 1);

        const uint64_t run_step = whole_slabs ? 0 : stage.fold * _pitch;
        const uint64_t group_step = stage.slabs < roles.slabs.length ? stage.slabs * _slab : 0;
        return is_aligned(roles, run_step | group_step);
    }

    PlanStage narrow() const
    {
        const Roles &roles = _slab_roles;
        PlanStage stage = stage_of(Traversal::NARROW, _width);
        const bool aligned = widen(stage);
        const uint64_t steps = lay_out_launch(_problem, stage).geometry.steps;
        const uint64_t wide_line = uint64_t{stage.slabs} * stage.fold * _pitch;
        if (_pass != Pass::GATHER && roles.line.length < _pitch) // the gaps must not be written
            spread(stage, steps, wide_line);
        else if (!aligned)
            unalign(stage, steps, wide_line);
        widen(stage);

        const geometry_t geometry = lay_out_launch(_problem, stage).geometry;
        if (_pass == Pass::BOTH)
            hold(stage, geometry.steps, geometry.across.value);
        else
            stage.team = bounded_team(geometry.steps / stage.unroll, geometry.across.value);
        trim_group(stage, geometry.across.value, stage.team);
        return stage;
    }

    PlanStage tile() const
    {
        const Roles &roles = _slab_roles;
        PlanStage stage = stage_of(Traversal::TILE, tile_vector_bytes / _element);
        stage.load = VectorLoad::ALIGNED;
        stage.unroll = narrowed(_tuning.unroll);
        // Smaller tiles for a small tensor, so that every core gets some.
        const uint64_t share = divide_up(positions(_problem.kept) / roles.line.length, _cores);
        uint64_t slabs = fitting(std::min(roles.slabs.length, share), _slab, _tile);
        const uint64_t outputs = slabs * roles.line.length;
        if (outputs > _group && roles.line.length <= _group) // whole rounds of the group
            slabs = outputs / _group * _group / roles.line.length;
        stage.slabs = narrowed(slabs);
        stage.team = bounded_team(roles.run.length / stage.unroll, outputs);
        // The tile starts as far past a boundary as its input, and after the table if there is one.
        const uint64_t table = stage.team > 1 ? _group * entry_bytes(_job) : 0;
        stage.local_bytes = table + slabs * _slab * _element + 2 * tile_vector_bytes;
        return stage;
    }

    const Job &_job;
    Problem _problem;
    Roles _slab_roles;
    Tuning _tuning;
    Pass _pass;
    uint64_t _cores;
    uint64_t _warp;
    uint64_t _group;
    uint64_t _element; ///< Bytes; the sizes below are in elements.
    uint64_t _width;
    uint64_t _pitch;
    uint64_t _slab;
    uint64_t _tile;
};
} // namespace

PlanStage shape_stage(const Job &job, Pass pass, const DeviceProfile &device, const Tuning &tuning, uint64_t group)
{
    PlanStage stage = Shaper(job, pass, device, tuning, group).shape();
    const uint64_t table = lay_out_launch(fold(job, job.axes), stage).table_size;
    stage.local_bytes = std::max(stage.local_bytes, table * entry_bytes(job));
    return stage;
}
} // namespace clfold::detail
