#include "arm_compute/runtime/CL/functions/CLBiasAdd.h"

#include "src/describe/Layers.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLBiasAdd::configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *bias,
                          ICLTensor *output, int axis, Activation activation)
{
    const auto describe = [=](OperandSet broadcast) {
        return describe_bias_add({info_of(input), info_of(output), nullptr, nullptr, info_of(bias)}, axis, activation,
                                 broadcast);
    };
    const auto job = [describe, first = describe({}).broadcast] { return describe(first); };
    configure_stages({context, {input, output, nullptr, nullptr, bias}, job});
}

Status CLBiasAdd::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *bias,
                           const ITensorInfo *output, int axis, Activation activation)
{
    return validate_job(device, [&] {
        return describe_bias_add({input, output, nullptr, nullptr, bias}, axis, activation);
    });
}
} // namespace clfold
