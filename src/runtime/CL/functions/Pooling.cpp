#include "src/describe/Pooling.h"
#include "arm_compute/runtime/CL/functions/CLPool.h"
#include "arm_compute/runtime/CL/functions/CLPoolingLayer.h"
#include "src/opencl/Task.h"

namespace clfold
{
using namespace detail;

void CLPool::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output, const PoolInfo &info)
{
    const Tensors tensors{input, output};
    configure_stages({context, tensors, [=] { return describe_pool(infos_of(tensors), info); }});
}

Status CLPool::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                        const PoolInfo &info)
{
    return validate_job(device, [&] { return describe_pool({input, output}, info); });
}

void CLPoolingLayer::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                               const PoolingLayerInfo &info, ICLTensor *indices)
{
    const Tensors tensors = with_results<ICLTensor>(input, output, indices);
    configure_stages({context, tensors, [=] { return describe_acl_pool(infos_of(tensors), info); }});
}

Status CLPoolingLayer::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                                const PoolingLayerInfo &info, const ITensorInfo *indices)
{
    return validate_job(device, [&] { return describe_acl_pool(with_results(input, output, indices), info); });
}
} // namespace clfold
