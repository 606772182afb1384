#include "src/plan/Planner.h"

#include "src/describe/Dialect.h"
#include "src/describe/TensorChecks.h"
#include "src/plan/Choose.h"
#include "src/plan/traversals/Merge.h"

namespace clfold::detail
{
namespace
{
/** The second dimension of a launch is no longer than this on NVIDIA's GPUs. */
constexpr uint64_t most_parts = 65535;

uint64_t all_groups(const Launch &launch)
{
    return launch.groups * launch.parts;
}

/** Decides which launches a job takes, and how they are split. */
class Planner
{
public:
    Planner(const Job &job, const DeviceProfile &device, const Tuning &tuning, uint64_t workspace_limit)
        : _job(job), _device(device), _tuning(tuning), _layout(job, device, _tuning, Pass::Gather),
          _workspace_limit(std::min(
              {workspace_limit, device.max_buffer_bytes, std::max<uint64_t>(_layout.input_bytes / 100, 1 << 20)}))
    {}

    Plan plan() const
    {
        if (is_empty(_job))
            return identities();
        if (_job.operation->result == Result::Map)
            return {{map(false)}, 0};
        const Plan whole{{on_every_core(keeps_shape(_job) ? Pass::Both : Pass::Gather)}, 0};
        const std::optional<Plan> in_parts = split();
        return in_parts && is_better_split(whole, *in_parts) ? *in_parts : whole;
    }

private:
    /** Makes a launch in ever smaller groups, until its local memory fits. */
    template <typename Make>
    Launch fitting(Layout layout, Make make) const
    {
        constexpr uint64_t drivers_own_bytes = 256;
        for (;; layout.largest_group /= 2)
        {
            Launch launch = make(layout);
            if (layout.largest_group == 1 || launch.local_bytes + drivers_own_bytes <= _device.local_memory_bytes)
                return launch;
        }
    }

    Layout layout_for(Pass pass, bool in_split) const
    {
        Layout layout = _layout;
        layout.pass = pass;
        layout.in_split = in_split;
        return layout;
    }

    /** With no elements, a merge of no parts writes the outputs, if there are any. */
    Plan identities() const
    {
        if (is_empty(_job.tensors[OUTPUT]))
            return {};
        return {{fitting(_layout, [](const Layout &layout) { return launch_merge(layout, 0); })}, 0};
    }

    /** Where cores are few, and some would idle, each group takes fewer outputs. */
    Launch on_every_core(Pass pass, bool in_split = false) const
    {
        Layout layout = layout_for(pass, in_split);
        Launch launch = fitting(layout, choose_launch);
        if (_tuning.every_core_bytes == 0 || launch.groups >= _device.cores)
            return launch;
        const bool keeps_vectors = layout.input_bytes < _tuning.every_core_bytes && layout.line.length > 1;
        layout.most_group_outputs = std::max(layout.outputs / _device.cores, keeps_vectors ? most_lanes : 1);
        return fitting(layout, choose_launch);
    }

    Launch map(bool in_split) const
    {
        Launch launch = fitting(layout_for(Pass::Rewrite, in_split), choose_launch);
        cut_into_parts(launch, most_parts);
        if (all_groups(launch) < _device.cores)
        {
            launch = on_every_core(Pass::Rewrite, in_split);
            cut_into_parts(launch, most_parts);
        }
        // Groups that run together gain up to a tenth on neighbouring memory, but more if they share a long scale.
        const bool short_scale = _layout.walked_parameters * _layout.element_bytes < _tuning.split_bytes;
        launch.switches.PARTS_FIRST =
            launch.parts > 1 && launch.parts_adjoin && short_scale && launch.groups <= most_parts;
        return launch;
    }

    /** A gather in parts, their merge and, for a layer, a map. None if the work is too short to cut. */
    std::optional<Plan> split() const
    {
        const Layout layout = layout_for(Pass::Gather, true);
        Launch gather = fitting(layout, choose_launch);
        const uint64_t part_bytes = layout.outputs * layout.entry_bytes;
        const uint64_t wanted = (_device.cores * _tuning.groups_per_core + gather.groups / 2) / gather.groups;
        cut_into_parts(gather, std::min({wanted, _workspace_limit / part_bytes, most_parts}));
        if (gather.parts == 1)
            return {};
        const auto merge = [&](const Layout &within) { return launch_merge(within, gather.parts); };
        Plan plan{{gather, fitting(layout, merge)}, gather.parts * part_bytes};
        if (keeps_shape(_job))
            plan.launches.push_back(map(true));
        return plan;
    }

    bool is_better_split(const Plan &whole, const Plan &in_parts) const
    {
        const Launch &launch = whole.launches.front();
        // Few groups hide latency badly, which the cost leaves out, so a split then wins a close call.
        const double close = launch.groups < _device.cores * _tuning.groups_per_core ? 1.05 : 1;
        if (_tuning.launch_bytes > 0)
            return (!_layout.is_small() && launch.groups < _device.cores) || cost(in_parts) < close * cost(whole);
        const bool fuses_well = is_read_once(launch) || launch.groups >= _device.cores * _tuning.layer_groups_per_core;
        return !_layout.is_small() && !(keeps_shape(_job) && fuses_well);
    }

    static bool is_read_once(const Launch &launch)
    {
        return launch.pass != Pass::Both || launch.work.steps <= launch.round_steps;
    }

    /** A plan's time, as the bytes that one core moves in it: for each launch its start, and its busiest core. */
    double cost(const Plan &plan) const
    {
        double bytes = 0;
        for (const Launch &launch : plan.launches)
        {
            const bool reads = launch.switches.ACCESS[INPUT] != UNTOUCHED;
            const int moves = (reads ? 1 : 0) + (is_read_once(launch) ? 0 : 1) + (launch.switches.REWRITES ? 1 : 0);
            const double busiest_share = static_cast<double>(divide_up(all_groups(launch), _device.cores)) /
                                         static_cast<double>(all_groups(launch));
            bytes += static_cast<double>(_tuning.launch_bytes) +
                     static_cast<double>(_layout.input_bytes) * moves * launch.overfetch * busiest_share;
        }
        return bytes;
    }

    const Job &_job;
    const DeviceProfile &_device;
    Tuning _tuning;
    Layout _layout;
    uint64_t _workspace_limit;
};

void check_device(const Job &job, const DeviceProfile &device)
{
    require(device.cores > 0 && device.warp > 0 && device.max_group_size > 0 && device.local_memory_bytes >= 1024,
            "the profile of ", device.name,
            " needs at least 1 core, a warp of 1, a group of 1 and 1024 bytes of local memory");
    if (job.arithmetic.uses_double && !device.fp64)
        throw Error(Fault::MissingFp64,
                    text(shown(DataType::F64), " needs cl_khr_fp64, which ", device.name, " does not have"));
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const uint64_t bytes =
            is_empty(job.tensors[operand]) ? 0 : extent(job.axes, operand) * element_bytes(job, operand);
        require(bytes <= device.max_buffer_bytes, name_of(job, operand), " spans ", bytes,
                " bytes, but the largest buffer on ", device.name, " has ", device.max_buffer_bytes);
    }
}

/** At worst, as after a change of offset, a work-item's loops take a turn for each element in each pass. */
void check_loop_turns(const Launch &launch, const DeviceProfile &device)
{
    const Switches &switches = launch.switches;
    if (device.max_loop_turns == 0 || switches.ACCESS[INPUT] == UNTOUCHED)
        return;
    const uint64_t rounds = divide_up(launch.work.part_steps, launch.round_steps);
    const uint64_t shared_evenly = launch.work.outputs * launch.work.count / (all_groups(launch) * launch.group_size);
    const uint64_t elements = std::max(shared_evenly, rounds * switches.UNROLL * switches.WIDTH);
    // A single run finds its own alignment, unless another operand must share that. Several add their edges.
    const bool keeps_rounds = switches.HAS_EDGES && switches.REDUCED_RANK == 1 &&
                              std::count(switches.ACCESS.begin(), switches.ACCESS.end(), ALIGNED) == 1;
    const uint64_t passes = (launch.pass == Pass::Both ? 2 : 1) * (switches.REDUCED_RANK > 1 ? 2 : 1);
    const uint64_t turns = (keeps_rounds ? rounds : elements) * passes * 3 / 2;
    require(turns <= device.max_loop_turns, "a work-item's loops could take ", turns, " turns, but ", device.name,
            " ends them after ", device.max_loop_turns, ", as Mesa's llvmpipe does before version 25");
}
} // namespace

Plan make_plan(const Job &job, const DeviceProfile &device, uint64_t workspace_limit, const Choices &choices)
{
    check_device(job, device);
    Plan plan = Planner(job, device, tuning_for(device.kind, choices), workspace_limit).plan();
    for (const Launch &launch : plan.launches)
        check_loop_turns(launch, device);
    return plan;
}

ExecutionPlan outline_of(const Plan &plan)
{
    ExecutionPlan outline{{}, plan.workspace_bytes};
    for (const Launch &launch : plan.launches)
        outline.stages.push_back(
            {std::string(launch.switches.TRAVERSAL), description_of(launch), all_groups(launch), launch.group_size});
    return outline;
}
} // namespace clfold::detail
