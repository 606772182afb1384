#include "src/opencl/Task.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "src/describe/TensorChecks.h"
#include "src/opencl/CLError.h"
#include "src/plan/Program.h"

namespace clfold::detail
{
namespace
{
/** Whether NVIDIA's own compiler builds for a GPU that has the instructions in ampere.cl. */
bool is_ampere_or_later(const cl::Device &device)
{
    return has_extension(device, "cl_nv_compiler_options") && has_extension(device, "cl_nv_device_attribute_query") &&
           device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() >= 8;
}

/** Builds the plan's kernels. Returns the largest work-group that all can run in, if that is less than one needs. */
size_t build_kernels(Task &task)
{
    const CLCompileContext &context = task.request.context;
    const cl::Device &device = context.get_device();
    const Compiler compiler{is_ampere_or_later(device), device.getInfo<CL_DEVICE_VERSION>() >= "OpenCL 3"};
    task.kernels.clear();
    for (const Launch &launch : task.plan.launches)
    {
        const Program program = program_of(task.job, launch, compiler);
        task.kernels.push_back(context.create_kernel(program.kernel, program.source, program.options));
        const size_t limit = context.max_local_workgroup_size(task.kernels.back());
        if (limit < launch.group_size)
            return limit;
    }
    return 0;
}

Address checked_address(const Task &task, const char *name, const cl::Buffer &buffer, size_t offset, size_t span,
                        size_t unit)
{
    require(buffer() != nullptr, "the ", name, " is not allocated");
    const auto query = [&] {
        require(buffer.getInfo<CL_MEM_CONTEXT>()() == task.request.context.context()(), "the ", name,
                "'s buffer belongs to another OpenCL context than the one that was configured for");
        const size_t size = buffer.getInfo<CL_MEM_SIZE>();
        require(offset <= size && span <= size - offset, "the ", name, " needs ", span, " bytes from offset ", offset,
                ", but its buffer has ", size);
        require(offset % unit == 0, "the ", name, "'s offset of ", offset, " bytes is not a multiple of ", unit);
        return locate(buffer, offset);
    };
    return call_driver(query, "query the ", name);
}

Address checked_address(const Task &task, size_t operand)
{
    if (!uses(task.job, operand))
        return {};
    const ICLTensor &tensor = *task.request.tensors[operand];
    return checked_address(task, operand_name(task.job, operand), tensor.cl_buffer(),
                           tensor.info()->offset_first_element_in_bytes(), span_bytes(*tensor.info()),
                           element_bytes(task.job, operand));
}
} // namespace

Address locate(const cl::Buffer &buffer, size_t offset)
{
    const cl::Memory parent = buffer.getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>();
    return parent() == nullptr ? Address{buffer(), offset}
                               : Address{parent(), buffer.getInfo<CL_MEM_OFFSET>() + offset};
}

std::shared_ptr<const Task> prepare(const Request &request)
{
    auto task = std::make_shared<Task>(Task{request, request.describe(), {}, {}, {}});
    DeviceProfile profile = request.context.profile();
    task->plan = make_plan(task->job, profile, request.workspace_limit, request.choices);
    const uint64_t promised_workspace = task->plan.workspace_bytes;
    while (const size_t limit = build_kernels(*task))
    {
        profile.max_group_size = static_cast<uint32_t>(limit);
        task->plan = make_plan(task->job, profile, promised_workspace, request.choices);
    }
    task->outline = outline_of(task->plan);
    for (const size_t operand : {OUTPUT, SUM})
        if (uses(task->job, operand))
            *request.tensors[operand]->info() = task->job.tensors[operand];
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
    const Job &job = task.job;
    std::array<Address, OPERANDS> addresses;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        addresses[operand] = checked_address(task, operand);

    for (const size_t written : {OUTPUT, SUM})
        for (size_t other = 0; other < OPERANDS; ++other)
        {
            if (other == written || !uses(job, written) || addresses[other].buffer != addresses[written].buffer)
                continue;
            const size_t start = addresses[written].start;
            const size_t other_start = addresses[other].start;
            // The work-item that writes an element is the only one to read it, and reads it first.
            const bool in_place = !is_written(other) && (keeps_shape(job) || other == BIAS) && start == other_start &&
                                  same_layout(job.tensors[written], job.tensors[other]);
            require(in_place || !overlap(job.tensors[written], start, job.tensors[other], other_start), "the ",
                    operand_name(job, written), ", from byte ", start, ", overlaps the ", operand_name(job, other),
                    ", from byte ", other_start, " of the same buffer");
        }
}

void check_workspace(const Task &task, const Workspace &workspace)
{
    const size_t bytes = task.plan.workspace_bytes;
    if (bytes == 0)
        return;
    const Address own = checked_address(task, "workspace", workspace.buffer, workspace.offset, bytes, sizeof(cl_ulong));
    const TensorInfo flat(TensorShape(bytes), 1, DataType::U8);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const Address other = checked_address(task, operand);
        require(other.buffer != own.buffer || !overlap(flat, own.start, task.job.tensors[operand], other.start),
                "the workspace, from byte ", own.start, ", overlaps the ", operand_name(task.job, operand));
    }
}
} // namespace clfold::detail
