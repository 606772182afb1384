#include "arm_compute/runtime/CL/functions/CLInstanceNormalizationLayer.h"

#include "src/describe/Layers.h"
#include "src/describe/TypeRules.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const TensorInfo *output, float gamma, float beta, float epsilon)
{
    Job job =
        describe_normalization({input, output == nullptr ? input : output}, {Normalization::INSTANCE, {}, epsilon});
    set_factors(job, gamma, beta);
    return in_acl_types(job);
}
} // namespace

void CLInstanceNormalizationLayer::configure(const CLCompileContext &context, ICLTensor *input, ICLTensor *output,
                                             float gamma, float beta, float epsilon, bool /*use_mixed_precision*/)
{
    const auto job = [=] { return describe(info_of(input), info_of(output), gamma, beta, epsilon); };
    configure_stages({context, {input, output == nullptr ? input : output}, job});
}

Status CLInstanceNormalizationLayer::validate(const DeviceProfile &device, const ITensorInfo *input,
                                              const ITensorInfo *output, float gamma, float beta, float epsilon,
                                              bool /*use_mixed_precision*/)
{
    return validate_job(device, [&] { return describe(input, output, gamma, beta, epsilon); });
}
} // namespace clfold
