#include "arm_compute/runtime/CL/CLStagedFunction.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "src/core/CL/CLError.h"
#include "src/core/CL/Task.h"

namespace clfold
{
using namespace detail;

void CLStagedFunction::run()
{
    cl::CommandQueue &queue = CLScheduler::get().queue();
    if (is_stale(task()))
        configure_stages(task().request);
    check_buffers(task());
    for (CLStageKernel &stage : _stages)
        stage.launch(queue, _workspace, 0, nullptr, nullptr);
    call_driver([&] { queue.flush(); }, "flush the queue");
}

const ExecutionPlan &CLStagedFunction::plan() const
{
    return task().plan;
}

void CLStagedFunction::configure_stages(const Request &request)
{
    std::shared_ptr<const Task> task = detail::prepare(request);
    const uint64_t bytes = task->plan.workspace_bytes;
    const auto allocate = [&] { return cl::Buffer(request.context.context(), CL_MEM_READ_WRITE, bytes); };
    _workspace = bytes == 0 ? cl::Buffer() : call_driver(allocate, "allocate a workspace of ", bytes, " bytes");
    _stages.clear();
    for (size_t stage = 0; stage < task->plan.stages.size(); ++stage)
        _stages.emplace_back(task, stage);
    _task = std::move(task);
}

const Task &CLStagedFunction::task() const
{
    require(_task != nullptr, "the function is not configured");
    return *_task;
}
} // namespace clfold
