#include "arm_compute/runtime/CL/functions/CLReduceMean.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const Coordinates &axes, bool keep_dims, const TensorInfo *output)
{
    require(axes.num_dimensions() > 0, "a mean needs at least one axis");
    return describe_acl_reduction(input, output,
                                  {ReductionOperation::MEAN_SUM, acl_axes(axes, input, true), keep_dims});
}
} // namespace

void CLReduceMean::configure(const CLCompileContext &context, const ICLTensor *input, const Coordinates &axes,
                             bool keep_dims, ICLTensor *output)
{
    const auto job = [=] { return describe(info_of(input), axes, keep_dims, info_of(output)); };
    configure_stages({context, reduction_tensors(input, output), job});
}

Status CLReduceMean::validate(const DeviceProfile &device, const ITensorInfo *input, const Coordinates &axes,
                              bool keep_dims, const ITensorInfo *output)
{
    return validate_job(device, [&] { return describe(input, axes, keep_dims, output); });
}
} // namespace clfold
