#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "arm_compute/core/CL/ICLTensor.h"
#include "src/opencl/Scratch.h"
#include "src/plan/Planner.h"

#include <functional>

namespace clfold::detail
{
/** The job says which of them are used. */
using Tensors = std::array<const ICLTensor *, OPERANDS>;

/** The input is its own partner if it is complex, and the output its own source. */
inline Tensors reduction_tensors(const ICLTensor *input, const ICLTensor *output)
{
    return {input, output, input, nullptr, output};
}

/** What a configure() call asks for. */
struct Request
{
    CLCompileContext context;
    Tensors tensors;
    /** Describes the job from the tensors' infos as they are at the time. */
    std::function<Job()> describe;
    uint64_t workspace_limit = UINT64_MAX;
    Choices choices{};
};

/** A request, and the job that its tensors last described. */
struct Task
{
    Request request;
    Job job;
    /** Of the tensors that the job uses. */
    std::array<std::weak_ptr<const void>, OPERANDS> lifetimes;
};

/** Where a tensor starts, seen through any sub-buffer. */
struct Address
{
    cl_mem buffer = nullptr;
    size_t start = 0;
};

/** The device would not see what the host writes through a mapping, nor the host what the device does. */
void check_unmapped(const ICLTensor &tensor, const char *name);
/** Refuses a buffer whose flags forbid kernels to write it, or else to read it. */
void check_access(const cl::Buffer &buffer, const char *name, bool written);

Address locate(const cl::Buffer &buffer, size_t offset);

inline TensorInfo *info_of(const ICLTensor *tensor)
{
    return tensor == nullptr ? nullptr : tensor->info();
}

inline Infos infos_of(const Tensors &tensors)
{
    Infos infos{};
    std::transform(tensors.begin(), tensors.end(), infos.begin(), info_of);
    return infos;
}

/** Notes the tensors' lifetimes, and fills in the infos of outputs that were left empty. */
void adopt_tensors(Task &task);

/** Whether a tensor's layout, type or quantization is no longer the job's. Refuses one that is gone. */
bool is_stale(const Task &task);

/** Refuses tensors that are unallocated, mapped, too small or in another context, and an output that overlaps another
 * tensor other than exactly in place. */
void check_buffers(const Task &task);

/** Refuses a caller's workspace that is too small, misaligned or in another context, or that overlaps a tensor. */
void check_workspace(const Task &task, const Workspace &workspace, size_t bytes);
} // namespace clfold::detail
