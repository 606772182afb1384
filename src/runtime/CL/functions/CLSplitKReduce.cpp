#include "arm_compute/runtime/CL/functions/CLSplitKReduce.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLSplitKReduce::configure(const CLCompileContext &context, const ICLTensor *partials, const ICLTensor *source,
                               ICLTensor *output, const SplitKInfo &info)
{
    const auto job = [=] { return describe_split_k(info_of(partials), info_of(source), info_of(output), info); };
    configure_stages({context, {partials, output, nullptr, nullptr, source}, job});
}

Status CLSplitKReduce::validate(const DeviceProfile &device, const ITensorInfo *partials, const ITensorInfo *source,
                                const ITensorInfo *output, const SplitKInfo &info)
{
    return validate_job(device, [&] { return describe_split_k(partials, source, output, info); });
}
} // namespace clfold
