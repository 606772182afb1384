#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/ExecutionPlan.h"
#include "src/plan/Job.h"

#include <functional>

namespace clfold::detail
{
using Tensors = std::array<const ICLTensor *, OPERANDS>;

/** What a configure() call asks for. */
struct Request
{
    CLCompileContext context;
    Tensors tensors;
    /** Describes the job from the tensors' infos as they are at the time. */
    std::function<Job()> describe;
    uint64_t workspace_limit = UINT64_MAX;
};

/** A request, planned and built. Its stages share it. */
struct Task
{
    Request request;
    Job job;
    ExecutionPlan plan;
    /** One for each stage. */
    std::vector<cl::Kernel> kernels;
};

inline TensorInfo *info_of(const ICLTensor *tensor)
{
    return tensor == nullptr ? nullptr : tensor->info();
}

/** Plans and builds, and then fills in the infos of outputs that were left empty. */
std::shared_ptr<const Task> prepare(const Request &request);

/** Whether a tensor was padded since prepare(), as a later kernel's configure() may do. */
bool is_stale(const Task &task);

/** Refuses tensors that are unallocated, too small or in another context, and an output that overlaps an input. */
void check_buffers(const Task &task);
} // namespace clfold::detail
