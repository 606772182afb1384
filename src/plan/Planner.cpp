#include "src/plan/Planner.h"

#include "src/plan/Shaper.h"

namespace clfold::detail
{
namespace
{
/** Drivers keep a little of a group's local memory for themselves. */
constexpr uint64_t reserved_local_bytes = 256;
/** The second dimension of a launch is no longer than this on NVIDIA's GPUs. */
constexpr uint64_t most_parts = 65535;

/** Decides which launches a job takes, and how they are split. */
class Planner
{
public:
    Planner(const Job &job, const DeviceProfile &device, const Tuning &tuning, uint64_t workspace_limit)
        : _job(job), _device(device), _tuning(tuning), _problem(fold(job, job.axes)),
          _input_bytes(positions(job.axes) * element_bytes(job, INPUT)),
          _workspace_limit(
              std::min({workspace_limit, device.max_buffer_bytes, std::max<uint64_t>(_input_bytes / 100, 1 << 20)}))
    {}

    ExecutionPlan plan() const
    {
        if (_job.operation->result == Result::Map)
            return {{map()}, 0};
        if (_job.operation->result != Result::Layer)
            return reduction();

        const PlanStage fused = fitting_stage(Pass::BOTH);
        const Launch launch = lay_out_launch(_problem, fused);
        const bool read_once = launch.geometry.steps <= round_steps(fused);
        if (read_once || launch.groups >= _device.cores * _tuning.layer_groups_per_core)
            return {{fused}, 0};
        ExecutionPlan split = reduction();
        if (split.stages.size() == 1)
            return {{fused}, 0};
        split.stages.push_back(map());
        return split;
    }

private:
    uint64_t largest_group() const
    {
        return power_of_two_below(std::min<uint64_t>(_tuning.group_size, _device.max_group_size));
    }
    bool fits(uint64_t local_bytes) const { return local_bytes + reserved_local_bytes <= _device.local_memory_bytes; }

    PlanStage fitting_stage(Pass pass) const
    {
        for (uint64_t group = largest_group();; group /= 2)
        {
            const PlanStage stage = Shaper(_job, pass, _device, _tuning, group).shape();
            if (group == 1 || fits(stage.local_bytes))
                return stage;
        }
    }

    /** Splits the steps in up to @p parts, which leave each work-item at least @p least_steps. */
    PlanStage split(PlanStage stage, uint64_t parts, uint64_t least_steps) const
    {
        const uint64_t steps = lay_out_launch(_problem, stage).geometry.steps;
        parts = std::min({parts, steps / (round_steps(stage) * divide_up(least_steps, stage.unroll)), most_parts});
        if (parts < 2)
            return stage;
        stage.parts = static_cast<uint32_t>(parts);
        // Parts are rounded up, which can leave the last ones empty.
        stage.parts = static_cast<uint32_t>(divide_up(steps, lay_out_launch(_problem, stage).geometry.part_steps));
        return stage;
    }

    ExecutionPlan reduction() const
    {
        const PlanStage whole = fitting_stage(Pass::GATHER);
        const uint64_t part_bytes = positions(_problem.kept) * entry_bytes(_job);
        const uint64_t groups = lay_out_launch(_problem, whole).groups;
        const uint64_t wanted = (_device.cores * _tuning.groups_per_core + groups / 2) / groups;
        const PlanStage stage = split(whole, std::min(wanted, _workspace_limit / part_bytes), _tuning.part_steps);
        if (stage.parts == 1 || _input_bytes < _tuning.split_bytes)
            return {{whole}, 0};
        return {{stage, merge(stage.parts)}, stage.parts * part_bytes};
    }

    PlanStage map() const
    {
        PlanStage stage = fitting_stage(Pass::REWRITE);
        // Each lane of a narrow sweep must find its own place.
        stage = split(stage, most_parts,
                      _tuning.map_steps * (stage.traversal == Traversal::NARROW ? stage.vector_width / 2 + 1 : 1));
        // Groups that run together gain up to a tenth on neighbouring memory, but more if they share a long scale.
        const bool parts_adjoin =
            _problem.reduced.size() == 1 && (stage.traversal == Traversal::ROWS || stage.traversal == Traversal::TILE);
        const uint64_t shared_bytes = walked_parameters(_job, _problem) * element_bytes(_job, INPUT);
        stage.parts_first = stage.parts > 1 && parts_adjoin && shared_bytes < _tuning.split_bytes &&
                            lay_out_launch(_problem, stage).groups <= most_parts;
        return stage;
    }

    PlanStage merge(uint32_t parts) const
    {
        uint64_t group = largest_group();
        while (!fits(group * entry_bytes(_job)))
            group /= 2;
        const uint64_t filling = divide_up(_device.cores * _tuning.items_per_core, positions(_problem.kept));
        PlanStage stage;
        stage.traversal = Traversal::MERGE;
        stage.group_size = static_cast<uint32_t>(group);
        stage.team = static_cast<uint32_t>(
            power_of_two_below(std::min({filling, uint64_t{parts} / 2, _tuning.largest_team, group})));
        stage.parts = parts;
        stage.local_bytes = group * entry_bytes(_job);
        return stage;
    }

    const Job &_job;
    const DeviceProfile &_device;
    Tuning _tuning;
    Problem _problem;
    uint64_t _input_bytes;
    uint64_t _workspace_limit;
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
        require(bytes <= device.max_buffer_bytes, "the ", operand_name(job, operand), " spans ", bytes,
                " bytes, but the largest buffer on ", device.name, " has ", device.max_buffer_bytes);
    }
}
} // namespace

ExecutionPlan make_plan(const Job &job, const DeviceProfile &device, uint64_t workspace_limit, const Choices &choices)
{
    check_device(job, device);
    return Planner(job, device, tuning_for(device.kind, choices), workspace_limit).plan();
}
} // namespace clfold::detail
