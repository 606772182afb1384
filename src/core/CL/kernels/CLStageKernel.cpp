#include "arm_compute/core/CL/kernels/CLStageKernel.h"

#include "src/core/CL/CLError.h"
#include "src/core/CL/Task.h"
#include "src/plan/Geometry.h"
#include "src/plan/Tuning.h"

#include <cstring>

namespace clfold
{
using namespace detail;

namespace
{
using Offsets = std::array<uint64_t, OPERANDS>;

/** The job's axes as far as @p window covers them; @p start gets the elements that it skips. None if it is empty. */
Axes axes_within(const Job &job, const Window &window, const Window &whole, Offsets &start)
{
    Axes axes = job.axes;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        const Window::Dimension &range = window[d];
        require(range.start() >= 0 && range.end() <= whole[d].end() && range.step() > 0, "the window [", range.start(),
                ", ", range.end(), ") with step ", range.step(), " in dimension ", d,
                " is not a part of the kernel's [0, ", whole[d].end(), ")");
        if (window.num_iterations(d) == 0)
            return {};
        if (job.window_axes[d] < 0)
            continue;
        Axis &axis = axes[static_cast<size_t>(job.window_axes[d])];
        axis.length = window.num_iterations(d);
        for (size_t operand = 0; operand < OPERANDS; ++operand)
        {
            start[operand] += static_cast<uint64_t>(range.start()) * axis.stride[operand];
            axis.stride[operand] *= static_cast<uint64_t>(range.step());
        }
    }
    return axes;
}

auto in_32_bits(const geometry_t &geometry)
{
    std::array<index_t, sizeof(geometry) / sizeof(index_t)> wide{};
    std::memcpy(wide.data(), &geometry, sizeof(geometry));
    std::array<cl_uint, wide.size()> narrow{};
    std::copy(wide.begin(), wide.end(), narrow.begin());
    return narrow;
}
} // namespace

struct CLStageKernel::Call
{
    cl::CommandQueue &queue;
    const Launch &launch;
    Offsets start;
    Workspace workspace;
    const cl::Event *after;
    cl::Event *done;
};

CLStageKernel::CLStageKernel(std::shared_ptr<const Task> task, size_t stage) : _task(std::move(task)), _stage(stage)
{
    const Job &job = _task->job;
    const PlanStage &planned = _task->plan.stages.at(stage);
    _whole = std::make_shared<Launch>(lay_out_launch(fold(job, job.axes), planned));
    _wide_indices = has_wide_indices(job);
    _kernel = _task->kernels.at(stage);
    _config_id = std::string(job.operation->name) + "_" + to_string(planned.traversal);
    Window window;
    window.use_tensor_dimensions(job.tensors[OUTPUT].tensor_shape());
    configure_internal(window, cl::NDRange(planned.group_size));
}

void CLStageKernel::run(const Window &window, cl::CommandQueue &queue)
{
    require(_task != nullptr, "the kernel is not configured");
    require(_task->plan.stages.size() == 1, "a stage of a split runs only through its function");
    if (is_stale(*_task))
        *this = CLStageKernel(prepare(_task->request), 0);
    check_buffers(*_task);
    const cl::Buffer none;
    const Workspace no_workspace{none, 0};
    if (window == this->window())
        return launch(queue, no_workspace, nullptr, nullptr);

    Offsets start{};
    const Axes axes = axes_within(_task->job, window, this->window(), start);
    if (!axes.empty())
        launch({queue, lay_out_launch(fold(_task->job, axes), _task->plan.stages[0]), start, no_workspace, nullptr,
                nullptr});
}

void CLStageKernel::launch(cl::CommandQueue &queue, const Workspace &workspace, const cl::Event *after, cl::Event *done)
{
    launch({queue, *_whole, {}, workspace, after, done});
}

void CLStageKernel::launch(const Call &call)
{
    const PlanStage &stage = _task->plan.stages[_stage];
    const Tensors &tensors = _task->request.tensors;
    scalars_t scalars = _task->job.scalars;
    scalars.workspace_offset = call.workspace.offset;
    // Some drivers refuse a null buffer, so the output stands in for what the kernel does not use.
    const cl::Buffer &unused = tensors[OUTPUT]->cl_buffer();
    unsigned int idx = 0;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const bool used = uses(_task->job, operand);
        add_argument(idx, used ? tensors[operand]->cl_buffer() : unused);
        if (used)
            scalars.offset[operand] += tensors[operand]->info()->offset_first_element_in_bytes() +
                                       call.start[operand] * element_bytes(_task->job, operand);
    }
    add_argument(idx, _task->plan.workspace_bytes > 0 ? call.workspace.buffer : unused);
    add_argument(idx, cl::Local(std::max(stage.local_bytes, piece_bytes)));
    if (_wide_indices)
        add_argument(idx, call.launch.geometry);
    else
        add_argument(idx, in_32_bits(call.launch.geometry));
    add_argument(idx, scalars);

    const uint64_t parts = stage.traversal == Traversal::MERGE ? 1 : stage.parts;
    const cl::NDRange global = stage.parts_first ? cl::NDRange(parts * stage.group_size, call.launch.groups)
                                                 : cl::NDRange(call.launch.groups * stage.group_size, parts);
    const auto enqueue = [&] {
        const std::vector<cl::Event> after(call.after, call.after == nullptr ? nullptr : call.after + 1);
        call.queue.enqueueNDRangeKernel(_kernel, cl::NullRange, global, cl::NDRange(stage.group_size, 1), &after,
                                        call.done);
    };
    call_driver(enqueue, "enqueue ", _config_id);
}
} // namespace clfold
