#pragma once

#include "arm_compute/core/CL/kernels/CLStageKernel.h"
#include "src/opencl/Task.h"

namespace clfold::detail
{
/** The stages of a task, in order. */
class Pipeline
{
public:
    explicit Pipeline(const Request &request) : _task(prepare(request))
    {
        for (size_t stage = 0; stage < _task->plan.launches.size(); ++stage)
            _stages.emplace_back(_task, stage);
    }

    const Task &task() const { return *_task; }

    /** Enqueues on buffers that the caller has checked. If @p done is not null, it covers all stages, and events chain
     *  them; else the queue must be in order. */
    void enqueue(cl::CommandQueue &queue, const Workspace &workspace, cl::Event *done = nullptr)
    {
        if (_stages.empty() && done != nullptr)
            queue.enqueueMarkerWithWaitList(nullptr, done);
        cl::Event before;
        for (CLStageKernel &stage : _stages)
        {
            stage.launch(queue, workspace, before() == nullptr ? nullptr : &before, done);
            if (done != nullptr)
                before = *done;
        }
    }

private:
    std::shared_ptr<const Task> _task;
    std::vector<CLStageKernel> _stages;
};
} // namespace clfold::detail
