#include "arm_compute/runtime/CL/functions/CLDot.h"

#include "src/describe/Reduction.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLDot::configure(const CLCompileContext &context, const ICLTensor *x, const ICLTensor *y, ICLTensor *output,
                      const Coordinates &axes, bool conjugate)
{
    const auto job = [=] { return describe_dot(info_of(x), info_of(y), info_of(output), axes, conjugate); };
    configure_stages({context, {x, output, y}, job});
}

Status CLDot::validate(const DeviceProfile &device, const ITensorInfo *x, const ITensorInfo *y,
                       const ITensorInfo *output, const Coordinates &axes, bool conjugate)
{
    return validate_job(device, [&] { return describe_dot(x, y, output, axes, conjugate); });
}
} // namespace clfold
