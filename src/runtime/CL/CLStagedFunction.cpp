#include "arm_compute/runtime/CL/CLStagedFunction.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTuner.h"
#include "src/opencl/CLError.h"
#include "src/opencl/Pipeline.h"

namespace clfold
{
using namespace detail;

void CLStagedFunction::run()
{
    cl::CommandQueue &queue = CLScheduler::get().queue();
    if (is_stale(task()))
    {
        Request again = task().request;
        again.workspace_limit = plan().workspace_bytes;
        _pipeline = std::make_shared<Pipeline>(again);
    }
    require(queue.getInfo<CL_QUEUE_CONTEXT>()() == task().request.context.context()(),
            "the scheduler's queue belongs to another OpenCL context than the one that was configured for");
    check_buffers(task());
    const auto enqueue = [&](const Workspace &workspace) {
        check_workspace(task(), workspace);
        _pipeline->enqueue(queue, workspace);
    };
    if (_workspace() != nullptr || plan().workspace_bytes == 0)
        enqueue({_workspace, _workspace_offset});
    else
    {
        const PoolManager::Loan loan = _memory_manager->pool_manager()->borrow();
        require(loan.buffer() != nullptr && loan.buffer.getInfo<CL_MEM_SIZE>() >= plan().workspace_bytes,
                "the memory manager's pools are smaller than a workspace of ", plan().workspace_bytes,
                " bytes: call populate() after the last configure()");
        enqueue({loan.buffer, 0});
    }
    call_driver([&] { queue.flush(); }, "flush the queue");
}

const ExecutionPlan &CLStagedFunction::plan() const
{
    return task().outline;
}

void CLStagedFunction::set_workspace(const cl::Buffer &buffer, size_t offset)
{
    require(buffer() != nullptr || plan().workspace_bytes == 0, "the workspace is null, and needs ",
            plan().workspace_bytes, " bytes");
    _workspace = buffer;
    _workspace_offset = offset;
}

void CLStagedFunction::configure_stages(Request request)
{
    if (CLTuner *const tuner = CLScheduler::get().tuner())
        tuner->choose(request);
    auto pipeline = std::make_shared<Pipeline>(request);
    const uint64_t bytes = pipeline->task().plan.workspace_bytes;
    if (_memory_manager)
        _memory_manager->lifetime_manager()->reserve(bytes);
    _workspace = bytes == 0 || _memory_manager ? cl::Buffer() : allocate_scratch(request.context.context(), bytes);
    _workspace_offset = 0;
    _pipeline = std::move(pipeline);
}

const Task &CLStagedFunction::task() const
{
    require(_pipeline != nullptr, "the function is not configured");
    return _pipeline->task();
}
} // namespace clfold
