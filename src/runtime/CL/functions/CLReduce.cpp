#include "arm_compute/runtime/CL/functions/CLReduce.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLReduce::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                         const ReduceInfo &info)
{
    const auto job = [=] { return describe_reduction(info_of(input), info_of(output), info); };
    configure_stages({context, reduction_tensors(input, output), job});
}

Status CLReduce::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                          const ReduceInfo &info)
{
    return validate_job(device, [&] { return describe_reduction(input, output, info); });
}

void CLReduce::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *first, ICLTensor *second,
                         const ReduceInfo &info)
{
    const auto job = [=] { return describe_pair(info_of(input), info_of(first), info_of(second), info); };
    configure_stages({context, with_results<ICLTensor>(input, first, second), job});
}

Status CLReduce::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *first,
                          const ITensorInfo *second, const ReduceInfo &info)
{
    return validate_job(device, [&] { return describe_pair(input, first, second, info); });
}
} // namespace clfold
