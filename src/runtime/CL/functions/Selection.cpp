#include "src/describe/Selection.h"
#include "arm_compute/runtime/CL/functions/CLCumSum.h"
#include "arm_compute/runtime/CL/functions/CLSample.h"
#include "arm_compute/runtime/CL/functions/CLTopK.h"
#include "src/opencl/Task.h"
#include "src/plan/Planner.h"

namespace clfold
{
using namespace detail;

void CLTopK::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *values, ICLTensor *indices,
                       const TopKInfo &info)
{
    const Tensors tensors = with_results<ICLTensor>(input, values, indices);
    configure_stages({context, tensors, [=] { return describe_top_k(infos_of(tensors), info); }});
}

Status CLTopK::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *values,
                        const ITensorInfo *indices, const TopKInfo &info)
{
    return validate_job(device, [&] { return describe_top_k(with_results(input, values, indices), info); });
}

void CLCumSum::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output,
                         const CumSumInfo &info)
{
    configure_stages({context, {input, output}, [=] {
                          return describe_cumsum({info_of(input), info_of(output)}, info);
                      }});
}

Status CLCumSum::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output,
                          const CumSumInfo &info)
{
    return validate_job(device, [&] { return describe_cumsum({input, output}, info); });
}

void CLSample::configure(const CLCompileContext &context, const ICLTensor *logits, const ICLTensor *uniform,
                         ICLTensor *output, const SampleInfo &info)
{
    const auto now = std::make_shared<SampleInfo>(info);
    const auto job = [=] {
        return describe_sample({info_of(logits), info_of(output), info_of(uniform)}, *now, info.k);
    };
    configure_stages({context, {logits, output, uniform}, job});
    _info = now;
}

Status CLSample::validate(const DeviceProfile &device, const ITensorInfo *logits, const ITensorInfo *uniform,
                          const ITensorInfo *output, const SampleInfo &info)
{
    return validate_job(device, [&] { return describe_sample({logits, output, uniform}, info, info.k); });
}

void CLSample::set_options(double temperature, size_t k, double top_p)
{
    require(_info != nullptr, "the function is not configured");
    const SampleInfo before = std::exchange(*_info, {temperature, k, top_p, _info->axis});
    try
    {
        describe_again();
    }
    catch (...)
    {
        *_info = before;
        throw;
    }
}
} // namespace clfold
