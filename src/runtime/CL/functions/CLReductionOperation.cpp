#include "arm_compute/runtime/CL/functions/CLReductionOperation.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLReductionOperation::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                                     unsigned int axis, ReductionOperation op, bool keep_dims)
{
    const auto job = [=] {
        return describe_acl_reduction(info_of(input), info_of(output), single_axis(op, axis, keep_dims));
    };
    configure_stages({context, reduction_tensors(input, output), job});
}

Status CLReductionOperation::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                                      unsigned int axis, ReductionOperation op, bool keep_dims)
{
    return validate_job(device,
                        [&] { return describe_acl_reduction(input, output, single_axis(op, axis, keep_dims)); });
}
} // namespace clfold
