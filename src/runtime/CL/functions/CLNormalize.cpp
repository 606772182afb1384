#include "arm_compute/runtime/CL/functions/CLNormalize.h"

#include "src/describe/Layers.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLNormalize::configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *scale,
                            const ICLTensor *bias, ICLTensor *output, const NormalizeInfo &info,
                            const ICLTensor *residual, ICLTensor *sum)
{
    const auto describe = [=](OperandSet broadcast) {
        return describe_normalization(
            {info_of(input), info_of(output), info_of(residual), info_of(scale), info_of(bias), info_of(sum)}, info,
            broadcast);
    };
    const auto job = [describe, first = describe({}).broadcast] { return describe(first); };
    configure_stages({context, {input, output, residual, scale, bias, sum}, job});
}

Status CLNormalize::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *scale,
                             const ITensorInfo *bias, const ITensorInfo *output, const NormalizeInfo &info,
                             const ITensorInfo *residual, const ITensorInfo *sum)
{
    return validate_job(device, [&] {
        return describe_normalization({input, output, residual, scale, bias, sum}, info);
    });
}
} // namespace clfold
