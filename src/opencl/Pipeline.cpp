#include "src/opencl/Pipeline.h"

#include "src/opencl/Driver.h"

#include <future>

namespace clfold::detail
{
namespace
{
/** Side by side, as a build takes a core a fraction of a second. */
std::vector<Stage> build_stages(const CLCompileContext &context, const Job &job, const std::vector<Launch> &launches)
{
    // A CPU's driver builds one at a time in any case, and Oclgrind's crashes if it is asked for more.
    const bool in_turn = (ask<cl_device_type>(context.get_device(), CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
    std::vector<std::future<Stage>> builds;
    builds.reserve(launches.size());
    for (const Launch &launch : launches)
        builds.push_back(std::async(builds.empty() || in_turn ? std::launch::deferred : std::launch::async,
                                    [&] { return Stage(context, job, launch); }));
    std::vector<Stage> stages;
    stages.reserve(builds.size());
    for (std::future<Stage> &build : builds)
        stages.push_back(build.get());
    return stages;
}
} // namespace

Pipeline::Pipeline(Request request) : _task{std::move(request), {}, {}}
{
    build(_task.request.describe(), _task.request.workspace_limit);
}

const ExecutionPlan &Pipeline::outline() const
{
    if (!_outline)
        _outline.emplace(outline_of(_plan)).workspace_bytes = workspace_bytes();
    return *_outline;
}

bool Pipeline::follow_tensors()
{
    const bool stale = is_stale(_task);
    if (stale)
        plan_again(_task.request.describe());
    return stale;
}

void Pipeline::follow(const Job &job)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that a kernel is given
    const bool same_scalars = std::memcmp(&job.scalars, &_task.job.scalars, sizeof(job.scalars)) == 0;
    if (is_stale(_task) || job.axes != _task.job.axes || !same_scalars)
        plan_again(job);
}

void Pipeline::skip(const std::array<uint64_t, OPERANDS> &skipped)
{
    if (std::exchange(_task.job.skipped, skipped) != skipped)
        _bindings = {};
}

void Pipeline::enqueue(const cl::CommandQueue &queue, const Workspace &workspace, LaunchEvents *events)
{
    if (!is_bound(workspace))
        bind(workspace);
    cl::Event *const last = events == nullptr ? nullptr : &events->last;
    bool chains = false;
    for (size_t n = 0; n < _order.size(); ++n)
        for (size_t repeat = 0; repeat < _plan.launches[n].repeats; ++repeat)
        {
            stage(n).enqueue(queue, repeat, chains ? last : nullptr, last);
            if (last != nullptr && !std::exchange(chains, true))
                events->first = *last;
        }
    if (last != nullptr && !chains)
    {
        events->first = *last = enqueue_marker(queue);
    }
}

void Pipeline::plan_again(Job job)
{
    if (const std::optional<Plan> plan = _repertoire->plan_for(job))
        take(job, *plan);
    else
        build(job, workspace_bytes());
}

void Pipeline::build(Job job, uint64_t workspace_limit)
{
    const Request &request = _task.request;
    DeviceProfile profile = request.context.profile();
    for (;;)
    {
        Repertoire repertoire(job, profile, workspace_limit, request.choices);
        std::vector<Stage> stages = build_stages(request.context, job, repertoire.launches());
        // A built kernel may take fewer work-items than the device. The job is then planned again.
        const uint32_t before = profile.max_group_size;
        for (size_t n = 0; n < stages.size(); ++n)
            if (const size_t limit = request.context.max_local_workgroup_size(stages[n].kernel());
                limit < repertoire.largest_group(repertoire.launches()[n]))
                profile.max_group_size = std::min(profile.max_group_size, static_cast<uint32_t>(limit));
        workspace_limit = repertoire.workspace_bytes();
        if (profile.max_group_size < before)
            continue;
        const std::optional<Plan> plan = repertoire.plan_for(job);
        require(plan.has_value(), "the strides of ", name_of(job, INPUT),
                " reach further than its largest lengths would");
        _repertoire = std::move(repertoire);
        _stages = std::move(stages);
        return take(job, *plan);
    }
}

void Pipeline::take(const Job &job, const Plan &plan)
{
    _task.job = job;
    _plan = plan;
    _order = {};
    for (const Launch &launch : plan.launches)
    {
        _order.push_back(_repertoire->place_of(launch).value_or(SIZE_MAX));
        _stages.at(_order.back()).aim(job, launch);
    }
    _outline.reset();
    _bindings = {};
    adopt_tensors(_task);
}

bool Pipeline::is_bound(const Workspace &workspace) const
{
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const ICLTensor *const tensor = _task.request.tensors[operand];
        if (uses(_task.job, operand) &&
            (tensor->buffer() != nullptr ||
             !_bindings[operand].holds(tensor->buffer_version(), tensor->info()->offset_first_element_in_bytes())))
            return false;
    }
    return _plan.workspace_bytes == 0 || _workspace_binding.holds(workspace.version, workspace.offset);
}

void Pipeline::bind(const Workspace &workspace)
{
    _bindings = {};
    if (_task.job.listed_extent == 0) // else the job does not say where its rows are
        check_buffers(_task);
    if (_plan.workspace_bytes > 0 && !workspace.is_own)
        check_workspace(_task, workspace, as_size(_plan.workspace_bytes));
    for (const size_t n : _order)
        _stages[n].bind(_task.job, _task.request.tensors, workspace);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (const ICLTensor *const tensor = _task.request.tensors[operand]; uses(_task.job, operand))
            _bindings[operand] = {tensor->buffer_version(), tensor->info()->offset_first_element_in_bytes()};
    _workspace_binding = {workspace.version, workspace.offset};
}
} // namespace clfold::detail
