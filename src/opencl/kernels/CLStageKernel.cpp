#include "arm_compute/core/CL/kernels/CLStageKernel.h"

#include "src/describe/Reduction.h"
#include "src/opencl/CLError.h"
#include "src/opencl/Task.h"
#include "src/plan/Arguments.h"

namespace clfold
{
using namespace detail;

struct CLStageKernel::Call
{
    cl::CommandQueue &queue;
    /** The elements that each operand starts past its tensor's first. */
    const std::array<uint64_t, OPERANDS> &skipped;
    Workspace workspace;
    const cl::Event *after;
    cl::Event *done;
};

CLStageKernel::CLStageKernel(std::shared_ptr<const Task> task, size_t stage) : _task(std::move(task)), _stage(stage)
{
    const Job &job = _task->job;
    Window window;
    window.use_tensor_dimensions(job.tensors[OUTPUT].tensor_shape());
    configure_internal(window);
    if (_task->plan.launches.empty())
        return;
    const Launch &launch = _task->plan.launches.at(stage);
    _operands = touched_operands(launch);
    _arguments = pack_arguments(job, launch);
    _kernel = _task->kernels.at(stage);
    _config_id = text(job.operation->name, "_", launch.switches.TRAVERSAL);
    set_lws_hint(cl::NDRange(launch.group_size));
}

void CLStageKernel::run(const Window &window, cl::CommandQueue &queue)
{
    require(_task != nullptr, "the kernel is not configured");
    require(_task->plan.launches.size() <= 1, "a stage of a split runs only through its function");
    if (is_stale(*_task))
        *this = CLStageKernel(prepare(_task->request), 0);
    check_buffers(*_task);
    if (_task->plan.launches.empty())
        return;
    const cl::Buffer none;
    const Workspace no_workspace{none, 0};
    if (window == this->window())
        return launch(queue, no_workspace, nullptr, nullptr);

    const std::optional<Job> part = within_window(_task->job, window);
    if (!part)
        return;
    // A sub-window is planned as a job of its own. The slices of a loop differ only in where they start, and share one.
    if (_part == nullptr || _part->_task->job.axes != part->axes)
    {
        Request request = _task->request;
        request.describe = [whole = request.describe, window] { return *within_window(whole(), window); };
        _part = std::make_unique<CLStageKernel>(prepare(request), 0);
    }
    _part->launch({queue, part->skipped, no_workspace, nullptr, nullptr});
}

void CLStageKernel::launch(cl::CommandQueue &queue, const Workspace &workspace, const cl::Event *after, cl::Event *done)
{
    launch({queue, _task->job.skipped, workspace, after, done});
}

void CLStageKernel::launch(const Call &call)
{
    const Launch &launch = _task->plan.launches[_stage];
    unsigned int idx = 1;
    if (launch.local_bytes > 0)
        add_argument(idx, cl::Local(launch.local_bytes));
    auto offset = _arguments.begin();
    for (const size_t operand : _operands)
    {
        const ICLTensor &tensor = *_task->request.tensors[operand];
        add_argument(idx, tensor.cl_buffer());
        *offset++ =
            tensor.info()->offset_first_element_in_bytes() + call.skipped[operand] * element_bytes(_task->job, operand);
    }
    if (launch.switches.HAS_WORKSPACE)
    {
        add_argument(idx, call.workspace.buffer);
        *offset = call.workspace.offset;
    }

    const cl::NDRange global = launch.switches.PARTS_FIRST
                                   ? cl::NDRange(launch.parts * launch.group_size, launch.groups)
                                   : cl::NDRange(launch.groups * launch.group_size, launch.parts);
    const auto enqueue = [&] {
        _kernel.setArg(0, _arguments.size() * sizeof(uint64_t), _arguments.data());
        const std::vector<cl::Event> after(call.after, call.after == nullptr ? nullptr : call.after + 1);
        call.queue.enqueueNDRangeKernel(_kernel, cl::NullRange, global, cl::NDRange(launch.group_size, 1), &after,
                                        call.done);
    };
    call_driver(enqueue, "enqueue ", _config_id);
}
} // namespace clfold
