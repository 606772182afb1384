#include "src/opencl/Task.h"

#include "src/describe/TensorChecks.h"
#include "src/opencl/Driver.h"

namespace clfold::detail
{
namespace
{
Address checked_address(const Task &task, const char *name, const cl::Buffer &buffer, size_t offset, size_t span,
                        size_t unit)
{
    require(buffer() != nullptr, name, " is not allocated");
    const auto query = [&] {
        require(ask<cl_context>(buffer, CL_MEM_CONTEXT) == task.request.context.context()(), "the buffer of ", name,
                " belongs to another OpenCL context than the one that was configured for");
        const size_t size = ask<size_t>(buffer, CL_MEM_SIZE);
        require(offset <= size && span <= size - offset, name, " needs ", span, " bytes from byte ", offset,
                ", but its buffer has ", size);
        require(offset % unit == 0, name, " has an offset of ", offset, " bytes, which is not a multiple of ", unit);
        return locate(buffer, offset);
    };
    return call_driver(query, "query ", name);
}

Address checked_address(const Task &task, size_t operand)
{
    if (!uses(task.job, operand) || is_empty(task.job.tensors[operand]))
        return {};
    const ICLTensor &tensor = *task.request.tensors[operand];
    const char *const name = name_of(task.job, operand);
    check_unmapped(tensor, name);
    const Address address =
        checked_address(task, name, tensor.cl_buffer(), tensor.info()->offset_first_element_in_bytes(),
                        span_bytes(*tensor.info()), element_bytes(task.job, operand));
    check_access(tensor.cl_buffer(), name, is_written(operand));
    return address;
}
} // namespace

void check_unmapped(const ICLTensor &tensor, const char *name)
{
    require(tensor.buffer() == nullptr, name, " is still mapped: call unmap() before the device uses it");
}

void check_access(const cl::Buffer &buffer, const char *name, bool written)
{
    const cl_mem_flags flags = call_driver([&] { return ask<cl_mem_flags>(buffer, CL_MEM_FLAGS); }, "query ", name);
    require((flags & (written ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY)) == 0, name, " is ", written ? "written" : "read",
            ", but its buffer is ", written ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY");
}

Address locate(const cl::Buffer &buffer, size_t offset)
{
    auto *const parent = ask<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    return parent == nullptr ? Address{buffer(), offset} : Address{parent, ask<size_t>(buffer, CL_MEM_OFFSET) + offset};
}

void adopt_tensors(Task &task)
{
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        if (!uses(task.job, operand))
            continue;
        task.lifetimes[operand] = task.request.tensors[operand]->lifetime();
        if (is_written(operand))
            *task.request.tensors[operand]->info() = task.job.tensors[operand];
    }
}

bool is_stale(const Task &task)
{
    bool stale = false;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        if (!uses(task.job, operand))
            continue;
        const ICLTensor *const tensor = task.request.tensors[operand];
        require(!task.lifetimes[operand].expired(), name_of(task.job, operand),
                " was destroyed or moved after configure(), as when a std::vector grows: "
                "keep it in its place, or configure again");
        const TensorInfo &then = task.job.tensors[operand];
        const TensorInfo &now = *tensor->info();
        stale = stale || !same_layout(then, now) || then.data_type() != now.data_type() ||
                then.quantization_info() != now.quantization_info();
    }
    return stale;
}

void check_buffers(const Task &task)
{
    const Job &job = task.job;
    std::array<Address, OPERANDS> addresses;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        addresses[operand] = checked_address(task, operand);

    for (const size_t written : {OUTPUT, SECOND, THIRD})
        for (size_t other = 0; other < OPERANDS; ++other)
        {
            if (other == written || !uses(job, written) || addresses[other].buffer != addresses[written].buffer)
                continue;
            const size_t start = addresses[written].start;
            const size_t other_start = addresses[other].start;
            // The work-item that writes an element is the only one to read it, and reads it first.
            const bool in_place = !is_written(other) && (keeps_shape(job) || scans(job) || other == BIAS) &&
                                  start == other_start && same_layout(job.tensors[written], job.tensors[other]);
            require(in_place || !overlap(job.tensors[written], start, job.tensors[other], other_start),
                    name_of(job, written), ", from byte ", start, ", overlaps ", name_of(job, other), ", from byte ",
                    other_start, " of the same buffer");
        }
}

void check_workspace(const Task &task, const Workspace &workspace, size_t bytes)
{
    const cl::Buffer buffer(workspace.buffer, true);
    const Address own = checked_address(task, "the workspace", buffer, workspace.offset, bytes, sizeof(cl_ulong));
    for (const bool written : {false, true})
        check_access(buffer, "the workspace", written);
    const TensorInfo flat(TensorShape(bytes), 1, DataType::U8);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const Address other = checked_address(task, operand);
        require(other.buffer != own.buffer || !overlap(flat, own.start, task.job.tensors[operand], other.start),
                "the workspace, from byte ", own.start, ", overlaps ", name_of(task.job, operand));
    }
}
} // namespace clfold::detail
