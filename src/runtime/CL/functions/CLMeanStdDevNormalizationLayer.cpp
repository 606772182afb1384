#include "arm_compute/runtime/CL/functions/CLMeanStdDevNormalizationLayer.h"

#include "src/describe/Layers.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const TensorInfo *output, float epsilon)
{
    return in_acl_types(
        describe_normalization({input, output == nullptr ? input : output}, {Normalization::LAYER, {}, epsilon}));
}
} // namespace

void CLMeanStdDevNormalizationLayer::configure(const CLCompileContext &context, ICLTensor *input, ICLTensor *output,
                                               float epsilon)
{
    const auto job = [=] { return describe(info_of(input), info_of(output), epsilon); };
    configure_stages({context, {input, output == nullptr ? input : output}, job});
}

Status CLMeanStdDevNormalizationLayer::validate(const DeviceProfile &device, const ITensorInfo *input,
                                                const ITensorInfo *output, float epsilon)
{
    return validate_job(device, [&] { return describe(input, output, epsilon); });
}
} // namespace clfold
