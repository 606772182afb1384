#include "src/describe/Quantization.h"

#include "src/describe/Dialect.h"
#include "src/describe/Results.h"
#include "src/describe/TensorChecks.h"

namespace clfold::detail
{
Job describe_quantize(const Infos &tensors, const QuantizeInfo &info)
{
    const TensorInfo &input = real_input(tensors[INPUT], quantize_operation.name);
    require(is_data_type_float(input.data_type()), "quantize takes floats, not ", type_of(input));
    const AxisSet axes = info.axes.num_dimensions() == 0 ? AxisSet().set() : resolve_axes(info.axes, input);
    const bool asymmetric = tensors[THIRD] != nullptr;
    Job job = job_on(asymmetric ? asymmetric_quantize_operation : quantize_operation, input, axes);
    job.arithmetic = real_arithmetic(input);
    add_operand(job, OUTPUT,
                checked_result(job, OUTPUT, tensors[OUTPUT], input, {asymmetric ? DataType::U8 : DataType::S8}));
    const auto add_report = [&](size_t operand, DataType type) {
        const TensorInfo &result = job.tensors[operand] =
            checked_result(job, operand, tensors[operand], reduced(input, axes, info.keep_dims), {type});
        for (size_t d = 0, own = 0; d < MAX_DIMS; own += !axes[d++] || info.keep_dims ? 1U : 0U)
            if (!axes[d])
                job.axes[d].stride[operand] = result.strides_in_bytes()[own] / result.element_size();
    };
    add_report(SECOND, DataType::F32);
    if (asymmetric)
        add_report(THIRD, DataType::U8);
    set_quantization(job);
    return job;
}

Job describe_convert(const Infos &tensors)
{
    using T = DataType;
    const TensorInfo &input = real_input(tensors[INPUT], convert_operation.name);
    const TensorInfo &output = not_null(tensors[OUTPUT], "output");
    const bool from_codes = is_data_type_quantized(input.data_type());
    const bool to_codes = is_data_type_quantized(output.data_type());
    const char *const name = callers_name(OUTPUT, "the output");
    require(from_codes || is_data_type_float(input.data_type()), "convert takes floats or quantized codes, not ",
            type_of(input));
    require(to_codes ? !output.quantization_info().empty() : from_codes, name,
            " needs a quantized type and a quantization, to convert ", type_of(input));
    Job job = job_on(convert_operation, input, AxisSet().set());
    job.arithmetic = real_arithmetic(input);
    const DataTypes types{T::F32, T::F16, T::BFLOAT16, T::QASYMM8, T::QASYMM8_SIGNED, T::QSYMM16};
    add_operand(job, OUTPUT, checked_result(job, OUTPUT, &output, input, types));
    set_quantization(job);
    constexpr int32_t largest_offset = 1 << 20; // within which the division is exact
    require(std::abs(job.scalars.output_zero) <= largest_offset, "the quantization offset of ", name, " is ",
            job.scalars.output_zero, ", and must be within +-", largest_offset);
    job.scalars.output_factor = 1;
    job.scalars.parameter = real_bits(job, to_codes ? output.quantization_info().uniform().scale : 1, "the scale");
    return job;
}
} // namespace clfold::detail
