#include "src/plan/Reduction.h"

#include "src/core/Require.h"
#include "src/plan/TensorChecks.h"
#include "src/plan/TypeRules.h"

namespace clfold::detail
{
namespace
{
TensorShape reduced_shape(TensorShape shape, AxisSet axes, bool keep_dims)
{
    for (size_t d = MAX_DIMS; d-- > 0;)
    {
        if (axes[d] && keep_dims)
            shape.set(d, 1);
        else if (axes[d])
            shape.remove_dimension(d);
    }
    return shape;
}

DataType choose_output_type(const Operation &operation, const TensorInfo &input, DataType own, DataType asked)
{
    require(own == asked || own == DataType::UNKNOWN || asked == DataType::UNKNOWN, "the output is ", own,
            ", but output_type asks for ", asked);
    const std::vector<DataType> allowed = output_types(operation, input);
    const DataType type = own != DataType::UNKNOWN ? own : asked != DataType::UNKNOWN ? asked : allowed.front();
    if (std::count(allowed.begin(), allowed.end(), type) == 0)
        refuse(operation.name, " of ", input.data_type(), " cannot give ", type, "; it gives ", listed(allowed));
    return type;
}

TensorInfo completed_output(TensorInfo output, const Operation &operation, const TensorInfo &input, AxisSet axes,
                            const ReduceInfo &info)
{
    const DataType type = choose_output_type(operation, input, output.data_type(), info.output_type);
    const size_t channels = operation.channels == Channels::Apart ? input.num_channels() : 1;
    const TensorShape shape = reduced_shape(input.tensor_shape(), axes, info.keep_dims);
    if (output.num_dimensions() == 0)
        output.set_tensor_shape(shape).set_num_channels(channels).set_data_layout(input.data_layout());
    if (output.data_type() == DataType::UNKNOWN)
        output.set_data_type(type).set_num_channels(channels);
    if (is_data_type_quantized(type) && output.quantization_info().empty())
        output.set_quantization_info(input.quantization_info());

    for (size_t d = 0; d < MAX_DIMS; ++d)
        require(output.dimension(d) == shape[d], "the output's shape is ", output.tensor_shape(), ", but reducing ",
                input.tensor_shape(), " over axes ", info.axes, info.keep_dims ? " with" : " without",
                " keep_dims gives ", shape);
    require(output.num_channels() == channels, "the output has ", output.num_channels(), " channels, but ",
            operation.name, " of this input gives ", channels);
    check_writable(output, "output");
    return output;
}

void lay_out_axes(Job &job, AxisSet reduced, bool keep_dims)
{
    const TensorInfo &input = job.tensors[INPUT];
    const TensorInfo &output = job.tensors[OUTPUT];
    // A complex element is one more dimension, innermost, so no kernel knows of channels.
    const bool pooled = job.operation->channels == Channels::Pooled;
    job.axes.push_back({input.num_channels(), {1, pooled ? 0U : 1U}, pooled});

    size_t output_dimension = 0;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        Axis axis{input.dimension(d), {input.strides_in_bytes()[d] / element_bytes(job, INPUT)}, reduced[d]};
        if (!axis.reduced)
        {
            axis.stride[OUTPUT] = output.strides_in_bytes()[output_dimension] / element_bytes(job, OUTPUT);
            job.window_axes[output_dimension] = static_cast<int>(job.axes.size());
        }
        if (!axis.reduced || keep_dims)
            ++output_dimension;
        job.axes.push_back(axis);
    }
}

void check_index_fits(DataType type, uint64_t count)
{
    const uint64_t largest = type == DataType::S32 ? INT32_MAX : type == DataType::U32 ? UINT32_MAX : INT64_MAX;
    require(count - 1 <= largest, "an index among ", count, " elements does not fit ", type, "; ask for S64");
}
} // namespace

AxisSet resolve_axes(const Coordinates &axes, size_t rank, size_t end)
{
    AxisSet set;
    const auto count = static_cast<int>(rank);
    for (const int axis : axes)
    {
        require(axis >= -count && axis < static_cast<int>(end), "axis ", axis, " is outside [", -count, ", ", end,
                ") for a tensor of ", rank, " dimensions");
        const auto dimension = static_cast<size_t>(axis < 0 ? axis + count : axis);
        require(!set[dimension], "axis ", dimension, " is repeated in ", axes);
        set.set(dimension);
    }
    return axes.num_dimensions() == 0 ? set.set() : set;
}

Job describe_reduction(const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info)
{
    check_readable(not_null(input, "input"), "input");
    require(input != output, "the output overlaps the input: they are the same tensor");
    const Operation &operation = operation_of(info.op);
    require(info.divisor == 0 || info.op == ReductionOperation::MEAN_SUM, "a divisor (", info.divisor,
            ") is only for a mean, not for ", operation.name);
    const AxisSet axes = resolve_axes(info.axes, input->num_dimensions());

    Job job;
    job.operation = &operation;
    job.tensors[INPUT] = *input;
    job.tensors[OUTPUT] = completed_output(not_null(output, "output"), operation, *input, axes, info);
    lay_out_axes(job, axes, info.keep_dims);

    const DataType output_type = job.tensors[OUTPUT].data_type();
    const uint64_t count = input->tensor_shape().total_size() / job.tensors[OUTPUT].tensor_shape().total_size();
    if (operation.result == Result::Index)
        check_index_fits(output_type, count);
    job.arithmetic = choose_arithmetic(operation, *input, output_type, std::max<uint64_t>(count, info.divisor));
    job.ignores_nan = info.nan == NanPolicy::IGNORE && is_data_type_float(input->data_type());
    job.last_tie = info.tie == TiePolicy::LAST && operation.result == Result::Index;
    job.scalars.divisor = info.divisor;
    set_quantization(job);
    return job;
}

Job describe_acl_reduction(const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info)
{
    Job job = describe_reduction(input, output, info);
    const DataType type = input->data_type();
    const DataType output_type = job.tensors[OUTPUT].data_type();
    require(job.operation->result == Result::Index || output_type == type, "the output is ", output_type,
            " and the input ", type, ", but they must match here; CLReduce takes different types");
    require(info.op != ReductionOperation::SUM_SQUARE || type != DataType::QASYMM8,
            "SUM_SQUARE does not take QASYMM8 here; CLReduce does");
    return job;
}

ReduceInfo single_axis(ReductionOperation op, unsigned int axis, bool keep_dims)
{
    require(axis < MAX_DIMS, "axis ", axis, " is outside [0, ", MAX_DIMS, ")");
    return {op, Coordinates(axis), keep_dims};
}
} // namespace clfold::detail
