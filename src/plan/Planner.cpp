#include "src/plan/Planner.h"

#include "src/plan/Geometry.h"
#include "src/plan/Tuning.h"

namespace clfold::detail
{
namespace
{
/** Drivers keep a little of a group's local memory for themselves. */
constexpr uint64_t reserved_local_bytes = 256;
/** The second dimension of a launch is no longer than this on NVIDIA's GPUs. */
constexpr uint64_t most_parts = 65535;

uint64_t power_of_two_below(uint64_t n)
{
    uint64_t power = 1;
    while (power <= n / 2)
        power *= 2;
    return power;
}

uint32_t narrowed(uint64_t n)
{
    return static_cast<uint32_t>(n);
}

/** Plans a job for one size of work-group. */
class Planner
{
public:
    Planner(const Job &job, const DeviceProfile &device, const Tuning &tuning, uint64_t group)
        : _job(job), _problem(fold(job, job.axes)), _slab_roles(cast_roles(_problem, Traversal::TILE)), _tuning(tuning),
          _cores(device.cores), _warp(device.warp), _group(group), _element(element_bytes(job, INPUT)),
          _width(vector_bytes / _element), _pitch(_slab_roles.run.stride[INPUT]),
          _slab(_slab_roles.run.length * _pitch), _tile(tuning.tile_bytes / _element * group / tuning.group_size)
    {}

    ExecutionPlan plan(uint64_t workspace_limit) const
    {
        PlanStage stage = first_stage();
        const Launch launch = lay_out_launch(_problem, stage);
        const uint64_t accumulator = accumulator_bytes(_job);
        stage.local_bytes = std::max(stage.local_bytes, launch.table_size * accumulator);

        const uint64_t part_bytes = launch.geometry.outputs * accumulator;
        const uint64_t input_bytes = positions(_job.axes) * _element;
        const uint64_t workspace = std::min(workspace_limit, std::max<uint64_t>(input_bytes / 100, 1 << 20));
        const uint64_t parts =
            std::min({_cores * _tuning.groups_per_core / launch.groups,
                      launch.geometry.steps / (stage.team * _tuning.part_steps), workspace / part_bytes, most_parts});
        if (parts < 2 || input_bytes < _tuning.split_bytes || stage.traversal == Traversal::TILE)
            return {{stage}, 0};

        stage.parts = narrowed(parts);
        // Parts are rounded up, which can leave the last ones empty.
        stage.parts = narrowed(divide_up(launch.geometry.steps, lay_out_launch(_problem, stage).geometry.part_steps));
        return {{stage, merge(stage.parts)}, stage.parts * part_bytes};
    }

private:
    PlanStage first_stage() const
    {
        const Roles &roles = _slab_roles;
        const bool contiguous_line = cast_roles(_problem, Traversal::COLUMNS).line.length > 1;
        const bool small_slabs = _pitch == 1 ? has_short_rows() : roles.line.length > 1 && has_narrow_lines();
        if (small_slabs && roles.more_runs.empty() && roles.slabs.length > 1 && _slab <= _tile / 2)
            return tile();
        if (small_slabs && _pitch <= _group * _width &&
            (positions(roles.more_runs) >= unroll || _slab >= _group * _width))
            return narrow();
        if (_pitch == 1 || !contiguous_line)
            return rows();
        return columns();
    }

    bool has_short_rows() const
    {
        const bool whole_vectors = _slab % _width == 0 && is_aligned(_slab_roles);
        return _slab * _element < (whole_vectors ? _tuning.short_row_bytes : _tuning.short_unaligned_row_bytes);
    }

    bool has_narrow_lines() const { return _pitch * _element < _tuning.narrow_line_bytes; }

    /** Whether the outer axes, and the steps that a traversal adds, all keep a vector's alignment. */
    bool is_aligned(const Roles &roles, uint64_t steps = 0) const
    {
        uint64_t bits = steps | _job.tensors[INPUT].offset_first_element_in_bytes() / _element;
        for (const Axes *axes : {&roles.more_runs, &roles.outer})
            for (const Axis &axis : *axes)
                bits |= axis.stride[INPUT];
        return bits % _width == 0;
    }

    VectorLoad load_for(bool aligned) const
    {
        return _tuning.loads_unaligned ? VectorLoad::UNALIGNED : aligned ? VectorLoad::ALIGNED : VectorLoad::REALIGNED;
    }

    /** The team that fills the device with @p teams of them, if each member still has a load. */
    uint64_t filling_team(uint64_t teams, uint64_t steps) const
    {
        return std::min(divide_up(_cores * _tuning.items_per_core, teams), steps);
    }

    uint32_t bounded_team(uint64_t team, uint64_t across = 1) const
    {
        return narrowed(std::max<uint64_t>(1, std::min({team, _tuning.largest_team, _group / across})));
    }

    PlanStage stage_of(Traversal traversal, uint64_t width) const
    {
        PlanStage stage;
        stage.traversal = traversal;
        stage.vector_width = narrowed(width);
        stage.group_size = narrowed(_group);
        return stage;
    }

    PlanStage rows() const
    {
        PlanStage stage = stage_of(Traversal::ROWS, _pitch == 1 && _slab >= _width ? _width : 1);
        const uint64_t steps = lay_out_launch(_problem, stage).geometry.steps;
        // Strided rows that start side by side already load as neighbours, one work-item each.
        const bool interleaved = !_problem.kept.empty() && _problem.kept.front().stride[INPUT] < _pitch;
        const uint64_t streaming_team =
            interleaved ? 1 : std::max<uint64_t>(steps / _tuning.row_steps, steps > 2 ? 2 : 1);
        const uint64_t team = std::max(streaming_team, filling_team(positions(_problem.kept), steps / unroll));
        stage.team = bounded_team(power_of_two_below(team));
        return stage;
    }

    PlanStage columns() const
    {
        const Roles roles = cast_roles(_problem, Traversal::COLUMNS);
        PlanStage stage = stage_of(Traversal::COLUMNS, roles.line.length * 2 > _width ? _width : 1);
        if (stage.vector_width > 1)
            stage.load = load_for(is_aligned(roles, _pitch));
        const uint64_t strips = divide_up(roles.line.length, stage.vector_width) * positions(roles.outer);
        const uint64_t team = filling_team(strips, positions(_problem.reduced) / (2 * unroll));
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

    PlanStage narrow() const
    {
        const Roles &roles = _slab_roles;
        PlanStage stage = stage_of(Traversal::NARROW, _width);
        const uint64_t room = _group * _width;
        // With one run, its rows are all the steps there are: fold fewer, so that each work-item has several.
        const uint64_t fold_room = roles.more_runs.empty() ? std::min(room, _slab / unroll) : room;
        stage.fold = narrowed(fitting(roles.run.length, _pitch, fold_room));
        const bool whole_slabs = stage.fold == roles.run.length;
        if (whole_slabs)
            stage.slabs = narrowed(fitting(roles.slabs.length, _slab, room));

        const uint64_t run_step = whole_slabs ? 0 : stage.fold * _pitch;
        const uint64_t group_step = stage.slabs < roles.slabs.length ? stage.slabs * _slab : 0;
        stage.load = load_for(is_aligned(roles, run_step | group_step));
        const geometry_t geometry = lay_out_launch(_problem, stage).geometry;
        stage.team = bounded_team(geometry.steps / unroll, geometry.across.value);
        // A slab too small for a whole group gets a smaller one.
        while (stage.group_size / 2 >= std::max(geometry.across.value * stage.team, _warp) && _warp > 1)
            stage.group_size /= 2;
        return stage;
    }

    PlanStage tile() const
    {
        const Roles &roles = _slab_roles;
        PlanStage stage = stage_of(Traversal::TILE, _width);
        // Smaller tiles for a small tensor, so that every core gets some.
        const uint64_t share = divide_up(positions(_problem.kept) / roles.line.length, _cores);
        uint64_t slabs = fitting(std::min(roles.slabs.length, share), _slab, _tile);
        const uint64_t outputs = slabs * roles.line.length;
        if (outputs > _group && roles.line.length <= _group) // whole rounds of the group
            slabs = outputs / _group * _group / roles.line.length;
        stage.slabs = narrowed(slabs);
        stage.team = bounded_team(roles.run.length / unroll, outputs);
        stage.local_bytes = (divide_up(slabs * _slab, _width) + 1) * vector_bytes;
        return stage;
    }

    PlanStage merge(uint32_t parts) const
    {
        PlanStage stage = stage_of(Traversal::MERGE, 1);
        stage.parts = parts;
        stage.team = bounded_team(power_of_two_below(filling_team(positions(_problem.kept), parts / 2)));
        stage.local_bytes = _group * accumulator_bytes(_job);
        return stage;
    }

    const Job &_job;
    Problem _problem;
    Roles _slab_roles;
    Tuning _tuning;
    uint64_t _cores;
    uint64_t _warp;
    uint64_t _group;
    uint64_t _element; ///< Bytes; the sizes below are in elements.
    uint64_t _width;
    uint64_t _pitch;
    uint64_t _slab;
    uint64_t _tile;
};

void check_device(const Job &job, const DeviceProfile &device)
{
    require(device.cores > 0 && device.warp > 0 && device.max_group_size > 0 && device.local_memory_bytes >= 1024,
            "the profile of ", device.name,
            " needs at least 1 core, a warp of 1, a group of 1 and 1024 bytes of local memory");
    if (job.arithmetic.uses_double && !device.fp64)
        throw Error(Fault::MissingFp64, text("F64 needs cl_khr_fp64, which ", device.name, " does not have"));
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const uint64_t bytes = extent(job.axes, operand) * element_bytes(job, operand);
        require(bytes <= device.max_buffer_bytes, "the ", operand_name(operand), " spans ", bytes,
                " bytes, but the largest buffer on ", device.name, " has ", device.max_buffer_bytes);
    }
}
} // namespace

ExecutionPlan make_plan(const Job &job, const DeviceProfile &device, uint64_t workspace_limit)
{
    check_device(job, device);
    const Tuning tuning = tuning_for(device.kind);
    const auto fits = [&](const PlanStage &stage) {
        return stage.local_bytes + reserved_local_bytes <= device.local_memory_bytes;
    };

    for (uint64_t group = power_of_two_below(std::min<uint64_t>(tuning.group_size, device.max_group_size));; group /= 2)
    {
        ExecutionPlan plan =
            Planner(job, device, tuning, group).plan(std::min(workspace_limit, device.max_buffer_bytes));
        if (group == 1 || std::all_of(plan.stages.begin(), plan.stages.end(), fits))
            return plan;
    }
}
} // namespace clfold::detail
