#include "src/plan/Planner.h"

#include "src/describe/Dialect.h"
#include "src/describe/TensorChecks.h"
#include "src/plan/Arguments.h"
#include "src/plan/Choose.h"
#include "src/plan/traversals/Merge.h"
#include "src/plan/traversals/Rows.h"
#include "src/plan/traversals/Stream.h"
#include "src/plan/traversals/Windows.h"

namespace clfold::detail
{
namespace
{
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
          _workspace_limit(
              std::min({workspace_limit, device.max_buffer_bytes,
                        selects(job) ? UINT64_MAX : std::max<uint64_t>(_layout.input_bytes / 100, 1 << 20)}))
    {}

    Plan plan() const
    {
        if (is_empty(_job))
            return identities();
        if (pools(_job))
            return {{launch_windows(_layout, false)}};
        if (scans(_job) || selects(_job))
            return streamed(false);
        if (_job.operation->result == Result::Map)
            return {{map(0)}};
        const Plan whole{{on_every_core(layout_for(whole_pass(), false), choose_launch)}};
        const std::optional<Plan> in_parts = may_gain_by_split(whole.launches.front()) ? split() : std::nullopt;
        return in_parts && is_better_split(whole, *in_parts) ? *in_parts : whole;
    }

    Plan plain() const
    {
        if (pools(_job))
            return {{launch_windows(_layout, true)}};
        if (scans(_job) || selects(_job))
            return streamed(true);
        Launch launch = fitting(layout_for(whole_pass(), false), launch_plain_rows);
        if (launch.pass == Pass::Rewrite)
            cut_into_parts(launch, most_parts);
        return {{launch}};
    }

private:
    Plan streamed(bool plain) const
    {
        return (scans(_job) ? plan_scan : plan_selection)(_layout, _workspace_limit, plain);
    }

    Pass whole_pass() const
    {
        return _job.operation->result == Result::Map ? Pass::Rewrite : keeps_shape(_job) ? Pass::Both : Pass::Gather;
    }

    /** Makes a launch in ever smaller groups, until its local memory fits. */
    template <typename Make>
    Launch fitting(Layout layout, Make make) const
    {
        for (;; layout.largest_group /= 2)
        {
            Launch launch = make(layout);
            if (layout.largest_group == 1 || launch.local_bytes + drivers_own_bytes <= _device.local_memory_bytes)
                return launch;
        }
    }

    Layout layout_for(Pass pass, bool in_split) const
    {
        // Only a layer that transposes orders its axes otherwise than its gather does.
        const bool folds_alike = pass == Pass::Gather || _layout.keeps_innermost_axis();
        Layout layout = folds_alike ? _layout : Layout(_job, _device, _tuning, pass);
        layout.pass = pass;
        layout.in_split = in_split;
        return layout;
    }

    /** With no elements, a merge of no parts writes the outputs, if there are any. */
    Plan identities() const
    {
        const auto has_no_outputs = [](const Axis &axis) { return axis.length == 0 && !axis.reduced; };
        if ((keeps_shape(_job) && !reports(_job)) || scans(_job) || selects(_job) || pools(_job) ||
            std::any_of(_job.axes.begin(), _job.axes.end(), has_no_outputs))
            return {};
        return {{fitting(_layout, [](const Layout &layout) { return launch_merge(layout, 0); })}, 0};
    }

    /** Where cores are few, and some would idle, each group takes fewer outputs. */
    template <typename Make>
    Launch on_every_core(Layout layout, Make make) const
    {
        Launch launch = fitting(layout, make);
        if (_tuning.every_core_bytes == 0 || launch.groups >= _device.cores)
            return launch;
        const bool keeps_vectors = layout.input_bytes < _tuning.every_core_bytes && layout.line.length > 1;
        layout.most_group_outputs = std::max(layout.outputs / _device.cores, keeps_vectors ? most_lanes : 1);
        return fitting(layout, make);
    }

    /** Of a bias add, or after a gather in @p gathered_parts. */
    Launch map(uint64_t gathered_parts) const
    {
        const auto make = [&](const Layout &layout) {
            Launch launch = choose_launch(layout);
            if (gathered_parts > 0 && !_device.device_fences)
                merge_first(launch, layout, gathered_parts);
            return launch;
        };
        const Layout layout = layout_for(Pass::Rewrite, gathered_parts > 0);
        Launch launch = fitting(layout, make);
        cut_into_parts(launch, most_parts);
        if (all_groups(launch) < _device.cores)
        {
            launch = on_every_core(layout, make);
            cut_into_parts(launch, most_parts);
        }
        // Groups that run together gain up to a tenth on neighbouring memory, but more if they share a long scale.
        const bool short_scale = _layout.walked_parameters * _layout.element_bytes < _tuning.split_bytes;
        launch.switches.PARTS_FIRST =
            launch.parts > 1 && launch.parts_adjoin && short_scale && launch.groups <= most_parts && !_layout.general;
        return launch;
    }

    Launch gather_in_parts(const Layout &layout) const
    {
        const auto make = [&](const Layout &within) {
            Launch launch = choose_launch(within);
            if (_device.device_fences)
                merge_last(launch, within);
            return launch;
        };
        Launch gather = fitting(layout, make);
        uint64_t most = std::min(_workspace_limit / (layout.outputs * layout.entry_bytes), most_parts);
        if (keeps_shape(_job) && !_device.device_fences)
            most = std::min(most, layout.most_parts_for_a_map());
        cut_into_parts(gather,
                       std::min(most, (_device.cores * _tuning.groups_per_core + gather.groups / 2) / gather.groups));
        if (all_groups(gather) < _device.cores)
        {
            gather.least_part_steps = gather.round_steps * divide_up(_tuning.idle_part_steps, gather.switches.UNROLL);
            cut_into_parts(gather, std::min(most, divide_up(_device.cores, gather.groups)));
        }
        gather.work.gathered_parts = gather.parts;
        return gather;
    }

    /** A gather in parts, and a layer's map. Without fences a reduction needs a merge. None if the work is too short.
     */
    std::optional<Plan> split() const
    {
        const Layout layout = layout_for(Pass::Gather, true);
        const Launch gather = gather_in_parts(layout);
        if (gather.parts == 1)
            return {};
        // A counter for each group. No gather of this device has twice the groups that it wants.
        const uint64_t counters = _device.device_fences ? 2 * _device.cores * _tuning.groups_per_core : 0;
        Plan plan{{gather}, gather.parts * layout.outputs * layout.entry_bytes, counters * sizeof(uint32_t)};
        if (keeps_shape(_job))
            plan.launches.push_back(map(gather.parts));
        else if (!_device.device_fences)
            plan.launches.push_back(
                fitting(layout, [&](const Layout &within) { return launch_merge(within, gather.parts); }));
        return plan;
    }

    bool may_gain_by_split(const Launch &whole) const
    {
        if (_tuning.launch_bytes > 0) // the cost decides
            return true;
        const uint64_t group_elements =
            keeps_shape(_job) ? _tuning.layer_group_elements : _tuning.reduction_group_elements;
        const bool is_long =
            group_elements > 0 ? _layout.outputs * _layout.count / whole.groups >= group_elements : !_layout.is_small();
        const bool fuses_well = is_read_once(whole) || whole.groups >= _device.cores * _tuning.layer_groups_per_core;
        return is_long && !(keeps_shape(_job) && fuses_well);
    }

    bool is_better_split(const Plan &whole, const Plan &in_parts) const
    {
        const uint64_t groups = whole.launches.front().groups;
        // Few groups hide latency badly, which the cost leaves out, so a split then wins a close call.
        const double close = groups < _device.cores * _tuning.groups_per_core ? 1.05 : 1;
        return _tuning.launch_bytes == 0 || (!_layout.is_small() && groups < _device.cores) ||
               cost(in_parts) < close * cost(whole);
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
    const Tuning &_tuning;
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
    for (size_t operand = 0; operand < OPERANDS && !is_empty(job); ++operand)
    {
        // A top-k's results are shorter than the axis that they lie along.
        const uint64_t bytes = !uses(job, operand)
                                   ? 0
                                   : std::min<uint64_t>(extent(job.axes, operand) * element_bytes(job, operand),
                                                        span_bytes(job.tensors[operand]));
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
    const uint64_t passes = (launch.pass == Pass::Both ? 2 : 1) * (switches.REDUCED_RANK > 1 ? 2 : 1) * launch.passes;
    const uint64_t turns = (keeps_rounds ? rounds : elements) * passes * 3 / 2;
    require(turns <= device.max_loop_turns, "a work-item's loops could take ", turns, " turns, but ", device.name,
            " ends them after ", device.max_loop_turns, ", as Mesa's llvmpipe does before version 25");
}

/** Adds axes of length 1, up to as many as the job has. Its program then serves however they fold. */
void pad(Axes &axes, const Job &job, bool reduced)
{
    const auto counts = [&](const Axis &axis) { return axis.reduced == reduced && axis.longest() > 1; };
    while (axes.size() < static_cast<size_t>(std::count_if(job.axes.begin(), job.axes.end(), counts)))
        axes.push_back({});
}

/** Sets the switches that follow from the rest. A single run is too much quicker to be padded, unless the plan is @p
 * plain. */
Plan completed(Plan plan, const Job &job, const DeviceProfile &device, bool plain)
{
    for (Launch &launch : plan.launches)
    {
        if (lengths_change(job))
            pad(launch.axes.kept, job, false);
        if (lengths_change(job) && (plain || launch.axes.reduced.size() > 1))
            pad(launch.axes.reduced, job, true);
        Switches &switches = launch.switches;
        switches.KEPT_RANK = launch.axes.kept.size();
        switches.REDUCED_RANK = launch.axes.reduced.size();
        switches.HAS_SCRATCH = launch.local_bytes > 0;
        switches.SLOTS = touched_operands(launch).size();
        check_loop_turns(launch, device);
    }
    return plan;
}
} // namespace

Plan make_plan(const Job &job, const DeviceProfile &device, uint64_t workspace_limit, const Choices &choices)
{
    return make_plan(job, device, tuning_for(device.kind, choices), workspace_limit);
}

Plan make_plan(const Job &job, const DeviceProfile &device, const Tuning &tuning, uint64_t workspace_limit)
{
    check_device(job, device);
    return completed(Planner(job, device, tuning, workspace_limit).plan(), job, device, false);
}

Plan plain_plan(const Job &job, const DeviceProfile &device, const Tuning &tuning)
{
    return completed(Planner(job, device, tuning, UINT64_MAX).plain(), job, device, true);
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
