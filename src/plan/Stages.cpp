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

PlanStage of_kind(Traversal traversal)
{
    PlanStage stage;
    stage.traversal = traversal;
    return stage;
}

class Shaper
{
public:
    Shaper(const Job &job, Pass pass, const DeviceProfile &device, const Tuning &tuning, uint64_t group)
        : _job(job), _problem(fold(job, job.axes)), _slab_roles(cast_roles(_problem, of_kind(Traversal::NARROW))), _tuning(tuning),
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
        const bool enough_steps = positions(roles.more_runs) >= _tuning.unroll || _slab >= _group * _width;
        const bool has_line = cast_roles(_problem, of_kind(Traversal::COLUMNS)).line.length > 1;
        const PlanStage direct = small_slabs && _slab_roles.line.length <= _pitch && _pitch <= sweep_group() && enough_steps ? narrow()
                                 : _pitch == 1 || !has_line ? rows() : columns();
        const bool unaligned = direct.load == VectorLoad::REALIGNED || direct.load == VectorLoad::SPREAD;
        if (_tile == 0 || !(small_slabs || unaligned))
            return direct;

        // A narrow sweep is quicker than a tile, if it is aligned and long enough to pay for its table.
        const PlanStage staged = tile();
        const uint64_t steps = lay_out_launch(_problem, direct).geometry.steps / direct.team;
        const bool sweeps_well = direct.traversal == Traversal::NARROW && !unaligned && steps >= _tuning.narrow_steps;
        const bool one_step = staged.fold == positions(_problem.reduced);
        const bool full = staged.extent * _element >= _tuning.least_tile_bytes && (one_step || staged.fold >= _tuning.least_fold);
        return !sweeps_well && (full || (one_step && small_slabs && staged.slabs > 1)) ? staged : direct;
    }

private:
    bool has_short_rows() const
    {
        if (!_slab_roles.more_runs.empty())
            return _slab * _element < _tuning.short_run_bytes;
        const bool aligned = _slab % _width == 0 && is_aligned(_slab_roles, _slab_roles.slabs.stride[INPUT]);
        return _slab * _element < (aligned ? _tuning.short_row_bytes : _tuning.short_unaligned_row_bytes);
    }

    uint64_t sweep_group() const { return std::min(_group, _tuning.sweep_group_size); }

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
        stage.group_size = narrowed(traversal == Traversal::COLUMNS || traversal == Traversal::NARROW ? sweep_group() : _group);
        return stage;
    }

    /** Turns a sweep whose vectors would be unaligned to loads that do not mind. It has about @p steps, of @p line. */
    void unalign(PlanStage &stage, uint64_t steps, uint64_t line) const
    {
        if (stage.load == VectorLoad::UNALIGNED)
            return;
        // A realigned sweep stores its results unaligned, so it must have few.
        if (_pass == Pass::GATHER && _element <= _tuning.realigned_element_bytes && steps * _element >= 4 * element_bytes(_job, OUTPUT))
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

    uint32_t bounded_team(const PlanStage &stage, uint64_t team, uint64_t across = 1) const
    {
        return narrowed(std::max<uint64_t>(1, std::min({team, _tuning.largest_team, stage.group_size / across})));
    }

    /** Gives a layer a team that holds all @p steps in registers, and returns true; or else the largest team. */
    bool hold(PlanStage &stage, uint64_t steps, uint64_t across) const
    {
        stage.group_size = narrowed(_group);
        const uint64_t largest = bounded_team(stage, _group, across);
        const uint64_t most = stage.traversal == Traversal::ROWS ? _tuning.most_held_steps : stage.unroll;
        uint64_t unroll = stage.unroll;
        while (unroll < most && steps > largest * unroll)
            unroll *= 2;
        const bool held = steps <= largest * unroll;
        if (held || _element >= 4) // else the registers go to unpacking
            stage.unroll = narrowed(std::min(unroll, std::max<uint64_t>(2, power_of_two_below(2 * steps - 1))));
        stage.team = bounded_team(stage, divide_up(steps, stage.unroll), across);
        return held;
    }

    /** Makes the group of whole blocks of @p block work-items, as many as fit @p size but at least one, in whole warps. */
    void size_group(PlanStage &stage, uint64_t block, uint64_t size) const
    {
        const uint64_t used = std::max<uint64_t>(1, std::min(size, _group) / block) * block;
        stage.group_size = narrowed(_warp > 1 ? std::min(_group, round_up(used, _warp)) : _group);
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
            stage.team = bounded_team(stage, std::max<uint64_t>({stage.team, filling, std::min(steps, _tuning.least_team)}));
            size_group(stage, stage.team, _tuning.layer_group_size);
            return stage;
        }
        // Strided rows that start side by side already load as neighbours, one work-item each.
        const bool interleaved = !_problem.kept.empty() && _problem.kept.front().stride[INPUT] - 1 < _pitch - 1;
        const uint64_t share = _pass == Pass::GATHER ? _tuning.row_steps : _tuning.map_steps;
        const uint64_t line_of_cache = std::min<uint64_t>(divide_up(steps, stage.unroll), 8);
        const uint64_t streaming = interleaved ? 1 : std::max({steps / share, line_of_cache, std::min<uint64_t>(steps, 2)});
        stage.team = bounded_team(stage, power_of_two_below(std::max(streaming, filling)));
        // Rather one longer round than a second that is all but empty.
        if (const uint64_t each = divide_up(steps, stage.team); each > stage.unroll && each <= std::min(uint64_t{2} * stage.unroll, _tuning.held_steps))
            stage.unroll *= 2;
        return stage;
    }

    PlanStage columns() const
    {
        const Roles roles = cast_roles(_problem, of_kind(Traversal::COLUMNS));
        const uint64_t steps = positions(_problem.reduced);
        const uint64_t outputs = positions(_problem.kept);
        PlanStage stage = stage_of(Traversal::COLUMNS, _width);
        stage.unroll = narrowed(std::min<uint64_t>(stage.unroll, power_of_two_below(2 * steps - 1)));
        const bool ragged = _pass != Pass::GATHER && roles.line.length % _width != 0;
        if (roles.line.length * 2 <= _width || _width == 1)
            spread(stage, steps, outputs);
        else if (ragged || !is_aligned(roles, _pitch))
            unalign(stage, steps, outputs);

        if (stage.load == VectorLoad::ALIGNED && _pass == Pass::GATHER)
            stage.group_size = narrowed(std::min(_group, _tuning.aligned_group_size));
        const bool is_spread = stage.load == VectorLoad::SPREAD;
        const uint64_t strips = is_spread ? divide_up(outputs, stage.vector_width) : divide_up(roles.line.length, _width) * positions(roles.outer);
        if (_pass == Pass::BOTH)
        {
            const auto across_for = [&](uint64_t bytes) { return std::min({strips, divide_up(bytes, (is_spread ? 1 : _width) * _element), is_spread ? _warp : _group, _group}); };
            uint64_t across = across_for(_tuning.strip_bytes);
            if (!hold(stage, steps, across))
                hold(stage, steps, across = across_for(_tuning.long_strip_bytes));
            size_group(stage, stage.team, std::max(_tuning.layer_group_size, across * stage.team));
            return stage;
        }
        const uint64_t team = _pass == Pass::REWRITE ? stage.group_size / strips : filling_team(strips, steps / (uint64_t{2} * stage.unroll));
        stage.team = bounded_team(stage, strips < _warp ? team : power_of_two_below(team), std::min(strips, _warp));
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
        const uint64_t room = uint64_t{stage.group_size} * stage.vector_width;
        // With one run, its rows are all the steps there are: fold fewer, so that each work-item has several.
        const uint64_t fold_room = roles.more_runs.empty() ? round_up(divide_up(_slab, stage.unroll), _pitch * _width) : room;
        const uint64_t most = fitting(roles.run.length, _pitch, std::min(room, fold_room));
        // Equal shares, if the run takes only a few.
        const uint64_t share = divide_up(roles.run.length, divide_up(roles.run.length, most));
        stage.fold = narrowed(std::min(most, round_up(share, _width / std::gcd(_pitch, _width))));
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
        if (_pass == Pass::BOTH)
            stage.group_size = narrowed(_group);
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
            stage.team = bounded_team(stage, geometry.steps / stage.unroll, geometry.across.value);
        size_group(stage, geometry.across.value * stage.team, 0);
        return stage;
    }

    PlanStage tile() const
    {
        PlanStage stage = stage_of(Traversal::TILE, tile_vector_bytes / _element);
        stage.load = VectorLoad::ALIGNED;
        // Smaller tiles for a small tensor, so that every core gets some.
        const uint64_t count = positions(_problem.reduced);
        Block block = largest_block(_problem, _tile, std::max(divide_up(positions(_problem.kept), _cores), std::min(_pitch, _group)));
        // Fewer work-items have more to do for the price of finding their place, but hide less latency.
        uint64_t group = _element < 4 && block.elements > 4 ? sweep_group() : _group;
        if (block.elements < count) // a work-item keeps one output through the steps
        {
            block = largest_block(_problem, _tile, _group);
            group = block.outputs > group ? _group : group;
        }
        else if (block.outputs >= 2 * _warp) // or takes whole rounds of them, with no team
        {
            group = std::min(group, block.outputs / _warp * _warp);
            const Block fewer = largest_block(_problem, _tile, block.outputs / group * group);
            block = fewer.elements == count ? fewer : block;
        }
        else
            group = std::min(group, std::max(2 * _warp, round_up(block.outputs * divide_up(count, 32), _warp)));
        stage.group_size = narrowed(std::min(group, _group));
        stage.slabs = narrowed(block.outputs);
        stage.fold = narrowed(block.elements);
        stage.extent = narrowed(block.extent);
        stage.unroll = narrowed(std::clamp<uint64_t>(power_of_two_below(2 * block.extent / stage.vector_width / stage.group_size), 2, 8));
        stage.team = bounded_team(stage, block.elements / 4, block.outputs);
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
    const bool tile = stage.traversal == Traversal::TILE;
    const uint64_t element = element_bytes(job, INPUT);
    const bool costly = job.operation->result == Result::Real || job.operation->result == Result::Layer;
    const uint64_t in_row = costly ? std::min<uint64_t>(tuning.row_chunk, uint64_t{stage.vector_width} * stage.unroll) : 1;
    stage.chunk = tile ? (element == 1 ? 8 : 4) : stage.traversal == Traversal::ROWS ? std::max(narrowed(in_row), stage.vector_width) : stage.unroll;
    stage.local_bytes = (tile ? TILE_BYTES(stage.extent * element) : 0) + lay_out_launch(fold(job, job.axes), stage).table_size * entry_bytes(job);
    return stage;
}
} // namespace clfold::detail
