#include "arm_compute/runtime/CL/functions/CLSoftmax.h"

#include "src/describe/Layers.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLSoftmax::configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *mask,
                          ICLTensor *output, const SoftmaxInfo &info)
{
    const auto job = [=] { return describe_softmax({info_of(input), info_of(output), info_of(mask)}, info); };
    configure_stages({context, {input, output, mask}, job});
}

Status CLSoftmax::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *mask,
                           const ITensorInfo *output, const SoftmaxInfo &info)
{
    return validate_job(device, [&] { return describe_softmax({input, output, mask}, info); });
}
} // namespace clfold
