#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const TensorInfo *output, unsigned int axis, ReductionOperation op,
             unsigned int width)
{
    ReduceInfo info = single_axis(op, axis, true);
    info.divisor = op == ReductionOperation::MEAN_SUM && axis == 0 ? width : 0;
    return describe_acl_reduction(input, output, info);
}
} // namespace

void CLReductionOperationKernel::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                                           unsigned int axis, ReductionOperation op, unsigned int width)
{
    const Request request{context, reduction_tensors(input, output),
                          [=] { return describe(info_of(input), info_of(output), axis, op, width); }, 0};
    configure_stage(request);
}

Status CLReductionOperationKernel::validate(const DeviceProfile &device, const ITensorInfo *input,
                                            const ITensorInfo *output, unsigned int axis, ReductionOperation op,
                                            unsigned int width)
{
    return validate_job(device, [&] { return describe(input, output, axis, op, width); });
}
} // namespace clfold
