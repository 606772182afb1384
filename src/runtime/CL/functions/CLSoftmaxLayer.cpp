#include "arm_compute/runtime/CL/functions/CLSoftmaxLayer.h"

#include "src/describe/AxisSet.h"
#include "src/describe/Layers.h"
#include "src/describe/TensorChecks.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const TensorInfo *output, float beta, int32_t axis, bool logarithm)
{
    Job job =
        in_acl_types(describe_softmax({input, output}, {acl_axes(Coordinates(axis), input, true), beta, logarithm}));
    TensorInfo model = job.tensors[OUTPUT];
    model.set_quantization_info(softmax_quantization(model.data_type(), logarithm));
    check_like(job.tensors[OUTPUT], name_of(job, OUTPUT), model, name_of(job, INPUT));
    return job;
}
} // namespace

void CLSoftmaxLayer::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, float beta,
                               int32_t axis)
{
    const auto job = [=] { return describe(info_of(input), info_of(output), beta, axis, false); };
    configure_stages({context, {input, output}, job});
}

Status CLSoftmaxLayer::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                                float beta, int32_t axis)
{
    return validate_job(device, [&] { return describe(input, output, beta, axis, false); });
}

void CLLogSoftmaxLayer::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                                  float beta, int32_t axis)
{
    const auto job = [=] { return describe(info_of(input), info_of(output), beta, axis, true); };
    configure_stages({context, {input, output}, job});
}

Status CLLogSoftmaxLayer::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                                   float beta, int32_t axis)
{
    return validate_job(device, [&] { return describe(input, output, beta, axis, true); });
}
} // namespace clfold
