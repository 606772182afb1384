#include "arm_compute/runtime/CL/functions/CLArgMinMaxLayer.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, int axis, const TensorInfo *output, ReductionOperation op)
{
    const Operation &operation = operation_of(op);
    require(operation.result == Result::Index, "the operation must be ARG_IDX_MAX or ARG_IDX_MIN, not ",
            operation.name);
    return describe_acl_reduction(input, output, {op, acl_axes(Coordinates(axis), input, false)});
}
} // namespace

void CLArgMinMaxLayer::configure(const CLCompileContext &context, const ICLTensor *input, int axis, ICLTensor *output,
                                 const ReductionOperation &op)
{
    const auto job = [=] { return describe(info_of(input), axis, info_of(output), op); };
    configure_stages({context, reduction_tensors(input, output), job});
}

Status CLArgMinMaxLayer::validate(const DeviceProfile &device, const ITensorInfo *input, int axis,
                                  const ITensorInfo *output, const ReductionOperation &op)
{
    return validate_job(device, [&] { return describe(input, axis, output, op); });
}
} // namespace clfold
