#include "arm_compute/runtime/CL/functions/CLL2NormalizeLayer.h"

#include "src/describe/Layers.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const TensorInfo *output, int axis, float epsilon)
{
    return in_acl_types(describe_normalization(
        {input, output}, {Normalization::L2, Coordinates(axis < 0 ? (axis % 3 + 3) % 3 : axis), epsilon}));
}
} // namespace

void CLL2NormalizeLayer::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, int axis,
                                   float epsilon)
{
    const auto job = [=] { return describe(info_of(input), info_of(output), axis, epsilon); };
    configure_stages({context, {input, output}, job});
}

Status CLL2NormalizeLayer::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                                    int axis, float epsilon)
{
    return validate_job(device, [&] { return describe(input, output, axis, epsilon); });
}
} // namespace clfold
