#include "src/core/CL/Task.h"

#include "src/core/CL/CLError.h"
#include "src/plan/Planner.h"
#include "src/plan/Program.h"
#include "src/plan/TensorChecks.h"

namespace clfold::detail
{
namespace
{
/** Builds the plan's kernels. Returns the largest work-group that all can run in, if that is less than one needs. */
size_t build_kernels(Task &task)
{
    const CLCompileContext &context = task.request.context;
    const Program program = program_for(task.job, task.plan);
    task.kernels.clear();
    for (const PlanStage &stage : task.plan.stages)
    {
        task.kernels.push_back(context.create_kernel(to_string(stage.traversal), program.source, program.options));
        const size_t limit = context.max_local_workgroup_size(task.kernels.back());
        if (limit < stage.group_size)
            return limit;
    }
    return 0;
}

/** Where a tensor starts, seen through any sub-buffer. */
struct Address
{
    cl_mem buffer = nullptr;
    size_t start = 0;
};

Address checked_address(const Task &task, size_t operand)
{
    const ICLTensor &tensor = *task.request.tensors[operand];
    const TensorInfo &info = *tensor.info();
    const char *const name = operand_name(operand);
    const cl::Buffer &buffer = tensor.cl_buffer();
    require(buffer() != nullptr, "the ", name, " is not allocated");
    require(buffer.getInfo<CL_MEM_CONTEXT>()() == task.request.context.context()(), "the ", name,
            "'s buffer belongs to another OpenCL context than the one that was configured for");

    const size_t offset = info.offset_first_element_in_bytes();
    const size_t span = span_bytes(info);
    const size_t size = buffer.getInfo<CL_MEM_SIZE>();
    require(offset <= size && span <= size - offset, "the ", name, " needs ", span, " bytes from offset ", offset,
            ", but its buffer has ", size);
    require(offset % element_bytes(task.job, operand) == 0, "the ", name, "'s offset of ", offset,
            " bytes is not a multiple of the size of ", info.data_type());

    const cl::Memory parent = buffer.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>();
    if (parent() == nullptr)
        return {buffer(), offset};
    return {parent(), buffer.getInfo<CL_MEM_OFFSET>() + offset};
}
} // namespace

std::shared_ptr<const Task> prepare(const Request &request)
{
    auto task = std::make_shared<Task>(Task{request, request.describe(), {}, {}});
    DeviceProfile profile = request.context.profile();
    task->plan = make_plan(task->job, profile, request.workspace_limit);
    const uint64_t promised_workspace = task->plan.workspace_bytes;
    while (const size_t limit = build_kernels(*task))
    {
        profile.max_group_size = static_cast<uint32_t>(limit);
        task->plan = make_plan(task->job, profile, promised_workspace);
    }
    *request.tensors[OUTPUT]->info() = task->job.tensors[OUTPUT];
    return task;
}

bool is_stale(const Task &task)
{
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        if (!uses(task.job, operand))
            continue;
        const TensorInfo &then = task.job.tensors[operand];
        const TensorInfo &now = *task.request.tensors[operand]->info();
        if (!same_layout(then, now) || then.data_type() != now.data_type() ||
            then.quantization_info() != now.quantization_info())
            return true;
    }
    return false;
}

void check_buffers(const Task &task)
{
    const auto &infos = task.job.tensors;
    std::array<Address, OPERANDS> addresses;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (uses(task.job, operand))
            addresses[operand] =
                call_driver([&] { return checked_address(task, operand); }, "query the ", operand_name(operand));

    const Address &output = addresses[OUTPUT];
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const Address &other = addresses[operand];
        if (operand != OUTPUT && other.buffer == output.buffer)
            require(!overlap(infos[OUTPUT], output.start, infos[operand], other.start), "the output, from byte ",
                    output.start, ", overlaps the ", operand_name(operand), ", from byte ", other.start,
                    " of the same buffer");
    }
}
} // namespace clfold::detail
