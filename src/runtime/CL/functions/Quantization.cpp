#include "src/describe/Quantization.h"
#include "arm_compute/runtime/CL/functions/CLDequantizationLayer.h"
#include "arm_compute/runtime/CL/functions/CLQuantizationLayer.h"
#include "arm_compute/runtime/CL/functions/CLQuantize.h"
#include "src/opencl/Task.h"

namespace clfold
{
using namespace detail;

namespace
{
Job describe(const Infos &tensors, bool to_codes)
{
    const DataType type = not_null(tensors[OUTPUT], "output").data_type();
    require(is_data_type_quantized(type) == to_codes, "the output is ", type, ", and must be ",
            to_codes ? "quantized" : "a float");
    const DataType from = not_null(tensors[INPUT], "input").data_type();
    require(to_codes || is_data_type_quantized(from), "the input is ", from, ", and must be quantized");
    return describe_convert(tensors);
}
} // namespace

void CLQuantize::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *codes, ICLTensor *scales,
                           ICLTensor *zero_points, const QuantizeInfo &info)
{
    const Tensors tensors = with_results<ICLTensor>(input, codes, scales, zero_points);
    configure_stages({context, tensors, [=] { return describe_quantize(infos_of(tensors), info); }});
}

Status CLQuantize::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *codes,
                            const ITensorInfo *scales, const ITensorInfo *zero_points, const QuantizeInfo &info)
{
    return validate_job(device,
                        [&] { return describe_quantize(with_results(input, codes, scales, zero_points), info); });
}

void CLQuantizationLayer::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output)
{
    const Tensors tensors{input, output};
    configure_stages({context, tensors, [=] { return describe(infos_of(tensors), true); }});
}

Status CLQuantizationLayer::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_job(device, [&] { return describe({input, output}, true); });
}

void CLDequantizationLayer::configure(const CLCompileContext &context, const ICLTensor *input, ICLTensor *output)
{
    const Tensors tensors{input, output};
    configure_stages({context, tensors, [=] { return describe(infos_of(tensors), false); }});
}

Status CLDequantizationLayer::validate(const DeviceProfile &device, const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_job(device, [&] { return describe({input, output}, false); });
}
} // namespace clfold
