#include "arm_compute/runtime/CL/functions/CLSoftmax.h"

#include "src/describe/Layers.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const TensorInfo *input, const TensorInfo *mask, const TensorInfo *output, const SoftmaxInfo &info,
             const TensorInfo *lengths)
{
    Infos infos{input, output, mask};
    infos[LENGTHS] = lengths;
    return describe_softmax(infos, info);
}
} // namespace

void CLSoftmax::configure(const CLCompileContext &context, const ICLTensor *input, const ICLTensor *mask,
                          ICLTensor *output, const SoftmaxInfo &info, const ICLTensor *lengths)
{
    Tensors tensors{input, output, mask};
    tensors[LENGTHS] = lengths;
    const auto job = [=] { return describe(info_of(input), info_of(mask), info_of(output), info, info_of(lengths)); };
    configure_stages({context, tensors, job});
}

Status CLSoftmax::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *mask,
                           const ITensorInfo *output, const SoftmaxInfo &info, const ITensorInfo *lengths)
{
    return validate_job(device, [&] { return describe(input, mask, output, info, lengths); });
}
} // namespace clfold
