#include "src/describe/Selection.h"

#include "src/core/Rounding.h"
#include "src/describe/Dialect.h"
#include "src/describe/Reduction.h"
#include "src/describe/Results.h"
#include "src/describe/TensorChecks.h"

#include <cfloat>
#include <cmath>

namespace clfold::detail
{
namespace
{
Job start_job(const Operation &operation, const TensorInfo *given, int axis)
{
    const TensorInfo &input = real_input(given, operation.name);
    return job_on(operation, input, AxisSet().set(one_axis(axis, input)));
}

Axis &run_of(Job &job)
{
    return *std::find_if(job.axes.begin(), job.axes.end(), std::mem_fn(&Axis::reduced));
}

/** It has the input's shape, but for its @p length along the axis, and one of the @p types. */
void add_result(Job &job, size_t operand, const TensorInfo *given, uint64_t length, const DataTypes &types)
{
    const auto along = static_cast<size_t>(&run_of(job) - job.axes.begin());
    const TensorInfo model =
        with_length(job.tensors[INPUT], along, as_size(length), as_size(selects(job) ? 0 : run_of(job).largest));
    add_operand(job, operand, checked_result(job, operand, given, model, types));
    job.axes[along].stride[operand] = job.tensors[operand].strides_in_bytes()[along] / element_bytes(job, operand);
}
} // namespace

Job describe_top_k(const Infos &tensors, const TopKInfo &info)
{
    Job job = start_job(top_k_operation, tensors[INPUT], info.axis);
    const TensorInfo &input = job.tensors[INPUT];
    const Axis &run = run_of(job);
    require(info.k <= run.length, "k is ", info.k, ", but the axis has a length of ", run.length, " in the shape ",
            shape_of(input));
    const Operation &argmax = operation_of(ReductionOperation::ARG_IDX_MAX);
    add_result(job, OUTPUT, tensors[OUTPUT], info.k, {input.data_type()});
    add_result(job, SECOND, tensors[SECOND], info.k, output_types(argmax, input));
    TensorInfo model = job.tensors[OUTPUT];
    check_like(job.tensors[OUTPUT], name_of(job, OUTPUT), model.set_quantization_info(input.quantization_info()),
               name_of(job, INPUT));
    check_index_fits(job.tensors[SECOND].data_type(), run.longest());
    job.arithmetic = choose_arithmetic(argmax, input, DataType::S32, run.longest(), DataType::UNKNOWN);
    job.variant.backwards = info.smallest;
    job.largest_k = job.scalars.selected = info.k;
    return job;
}

Job describe_cumsum(const Infos &tensors, const CumSumInfo &info)
{
    Job job = start_job(cumsum_operation, tensors[INPUT], info.axis);
    const TensorInfo &input = job.tensors[INPUT];
    require(!is_data_type_quantized(input.data_type()), "cumsum takes floats and integers, not ", type_of(input));
    const Operation &sum = operation_of(ReductionOperation::SUM);
    add_result(job, OUTPUT, tensors[OUTPUT], run_of(job).length, output_types(sum, input));
    job.arithmetic =
        choose_arithmetic(sum, input, job.tensors[OUTPUT].data_type(), run_of(job).longest(), DataType::UNKNOWN);
    job.variant.backwards = info.reverse;
    job.variant.exclusive = info.exclusive;
    set_quantization(job);
    return job;
}

Job describe_sample(const Infos &tensors, const SampleInfo &info, size_t largest_k)
{
    const TensorInfo &input = real_input(tensors[INPUT], sample_operation.name);
    const TensorInfo &output = not_null(tensors[OUTPUT], "output");
    const TensorInfo &uniform = not_null(tensors[PARTNER], "tensor of uniform numbers");
    require(is_data_type_float(input.data_type()) || is_data_type_quantized(input.data_type()),
            "sample takes floats or quantized codes, not ", type_of(input));
    require(info.temperature >= 0 && std::isfinite(info.temperature), "the temperature is ", info.temperature,
            ", and must be finite and 0 or more");
    require(info.top_p >= 0 && info.top_p <= 1, "top_p is ", info.top_p, ", and must be from 0 to 1");
    require(largest_k == 0 || (info.k > 0 && info.k <= largest_k), "k is ", info.k, ", and must be from 1 to the ",
            largest_k, " that was configured for");

    // It has an argmax's output, with or without the axis.
    const size_t along = one_axis(info.axis, input);
    const bool keeps_axis = output.num_dimensions() > 0 && output.tensor_shape().rank() == input.tensor_shape().rank();
    require(input.dimension(along) > 0 || is_empty(uniform),
            "there is nothing to draw from an axis of length 0, in the shape ", shape_of(input));
    Job job = describe_reduction(&input, &output, {ReductionOperation::ARG_IDX_MAX, Coordinates(along), keeps_axis});
    job.operation = &sample_operation;
    check_readable(uniform, name_of(job, PARTNER));
    require(uniform.data_type() == DataType::F32 && uniform.num_channels() == 1 &&
                same_lengths(uniform.tensor_shape(), job.tensors[OUTPUT].tensor_shape()),
            name_of(job, PARTNER), " is ", type_of(uniform), " of shape ", shape_of(uniform), ", and must be ",
            shown(DataType::F32), " of the output's shape, ", shape_of(job.tensors[OUTPUT]));
    add_like_output(job, PARTNER, uniform);

    const uint64_t longest = std::max<uint64_t>(run_of(job).longest(), 1);
    job.largest_k = largest_k == 0 ? longest : std::min<uint64_t>(largest_k, longest);
    // What is too small for 64 bits keeps one element, as 0 does.
    const auto share = static_cast<uint64_t>(info.top_p < 1 ? std::ldexp(info.top_p, 64) : 0);
    const bool greedy = info.temperature == 0 || (share == 0 && info.top_p < 1);
    job.scalars.selected = greedy ? 1 : info.k == 0 ? longest : info.k;
    job.scalars.alpha = share;
    const double largest_real = job.arithmetic.uses_double ? DBL_MAX : FLT_MAX;
    job.scalars.parameter =
        real_bits(job, std::min(job.scalars.input_scale / std::abs(info.temperature), largest_real), "the temperature");
    job.scalars.beta = real_bits(job, 0x1p62 / static_cast<double>(power_of_two_above(longest)), "the weight");
    return job;
}
} // namespace clfold::detail
