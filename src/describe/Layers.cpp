#include "src/describe/Layers.h"

#include "src/core/Require.h"
#include "src/describe/AxisSet.h"
#include "src/describe/Dialect.h"
#include "src/describe/Results.h"
#include "src/describe/TensorChecks.h"

#include <cfloat>
#include <cmath>

namespace clfold::detail
{
namespace
{
const TensorInfo &checked_input(const Infos &tensors, const Operation &operation, bool takes_quantized)
{
    const TensorInfo &input = real_input(tensors[INPUT], operation.name);
    require(is_data_type_float(input.data_type()) || (takes_quantized && is_data_type_quantized(input.data_type())),
            operation.name, " takes real floats", takes_quantized ? " or quantized codes" : "", ", not ",
            type_of(input));
    return input;
}

/** It has the input's type. The output may have F32 for a narrower one or, but in a map, any quantized type. */
void add_output(Job &job, size_t operand, const TensorInfo &given, const QuantizationInfo &usual = {})
{
    TensorInfo model = job.tensors[INPUT];
    const DataType type = given.data_type();
    const bool widens = type == DataType::F32 && model.element_size() < sizeof(float);
    if (operand == OUTPUT && (widens || (is_data_type_quantized(type) && job.operation->result != Result::Map)))
        model.set_data_type(type);
    const TensorInfo output = filled_in(given, model.set_quantization_info(usual));
    const char *const name = name_of(job, operand);
    check_like(output, name, model.set_quantization_info(output.quantization_info()), name_of(job, INPUT));
    check_writable(output, name);
    add_operand(job, operand, output);
}

Job start_layer(const Operation &operation, const Infos &tensors, AxisSet reduced, const QuantizationInfo &usual = {})
{
    Job job = job_on(operation, *tensors[INPUT], reduced);
    job.arithmetic = real_arithmetic(*tensors[INPUT]);
    add_output(job, OUTPUT, not_null(tensors[OUTPUT], "output"), usual);
    set_quantization(job);
    return job;
}

/** A mask, a scale or a bias. */
void check_parameter(const Job &job, size_t operand, const TensorInfo &tensor)
{
    const char *const name = name_of(job, operand);
    const DataType own = job.tensors[INPUT].data_type();
    check_readable(tensor, name);
    const bool as_input = is_data_type_float(own) && tensor.data_type() == own;
    const bool as_flags = operand == PARTNER && tensor.data_type() == DataType::BOOL;
    require((as_input || as_flags || tensor.data_type() == DataType::F32) && tensor.num_channels() == 1, name, " is ",
            type_of(tensor), ", and must be ", shown(DataType::F32),
            is_data_type_float(own) && own != DataType::F32 ? " or of the input's type" : "",
            operand == PARTNER ? ", or boolean" : "");
}

/** The input's lengths along @p axes. */
TensorShape lengths_along(const TensorInfo &input, AxisSet axes)
{
    TensorShape shape(1);
    for (size_t d = 0, rank = 0; d < MAX_DIMS; ++d)
        if (axes[d])
            shape.set(rank++, input.dimension(d));
    return shape;
}

/** Adds a scale or a bias that has the input's lengths along @p axes, or else broadcasts against it. */
void add_parameter(Job &job, size_t operand, const TensorInfo *tensor, AxisSet axes, const char *meaning)
{
    if (tensor == nullptr)
        return;
    check_parameter(job, operand, *tensor);
    const TensorInfo &input = job.tensors[INPUT];
    AxisSet longer = axes;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        longer[d] = axes[d] && input.dimension(d) != 1;
        axes[d] = axes[d] && d < input.tensor_shape().rank();
    }
    const auto lies_along = [&](AxisSet along) {
        return tensor->num_dimensions() <= along.count() &&
               same_lengths(tensor->tensor_shape(), lengths_along(input, along));
    };
    job.broadcast[operand] = (job.broadcast[operand] || !lies_along(axes)) && broadcasts(*tensor, input);
    if (job.broadcast[operand])
        return add_operand(job, operand, *tensor);
    // Where nothing else fits, it may leave out the input's lengths of 1.
    const AxisSet along = lies_along(axes) ? axes : longer;
    require(lies_along(along), name_of(job, operand), " has shape ", shape_of(*tensor), ", and must have ",
            ShownShape{lengths_along(input, axes)}, ", ", meaning, ", or broadcast to that of ", name_of(job, INPUT),
            ", ", shape_of(input));
    job.tensors[operand] = *tensor;
    for (size_t d = 0, own = 0; d < MAX_DIMS; own += along[d++] ? 1U : 0U)
        if (along[d] && job.axes[d].longest() > 1)
            job.axes[d].stride[operand] = tensor->strides_in_bytes()[own] / element_bytes(job, operand);
}

/** Cuts the channels into a kept axis of groups and a reduced one inside it. */
void split_into_groups(Job &job, size_t channel_axis, uint64_t groups)
{
    Axis &channels = job.axes[channel_axis];
    require(channels.largest == 0, "the number of a group norm's channels cannot change");
    require(groups > 0 && channels.length % groups == 0, groups, " groups do not divide ", channels.length,
            " channels");
    const Axis inside{channels.length / groups, channels.stride, true};
    channels.length = groups;
    for (uint64_t &stride : channels.stride)
        stride *= inside.length;
    job.axes.push_back(inside);
}

const Operation &operation_for(Normalization kind)
{
    require(kind >= Normalization::LAYER && kind <= Normalization::GROUP, static_cast<int>(kind),
            " is not a Normalization");
    return kind == Normalization::RMS  ? rms_norm_operation
           : kind == Normalization::L2 ? l2_normalize_operation
                                       : layer_norm_operation;
}

/** They broadcast against the axes that are kept or, if they have the input's rank, against the input. */
void add_lengths(Job &job, const TensorInfo &lengths, AxisSet axes)
{
    const char *const name = name_of(job, LENGTHS);
    const TensorInfo &input = job.tensors[INPUT];
    check_readable(lengths, name);
    require(axes.count() == 1, "a softmax with lengths has one axis, not ", axes.count());
    require(lengths.data_type() == DataType::S32 && lengths.num_channels() == 1, name, " is ", type_of(lengths),
            ", and must be ", shown(DataType::S32));
    const bool has_the_axis =
        lengths.tensor_shape().rank() >= input.tensor_shape().rank() && input.tensor_shape().rank() > 0;
    job.tensors[LENGTHS] = lengths;
    for (size_t d = 0, own = 0; d < MAX_DIMS; ++d)
    {
        if (axes[d] && !has_the_axis)
            continue;
        Axis &axis = job.axes[d];
        const bool follows = !axes[d] && lengths.dimension(own) == axis.length;
        require(follows || lengths.dimension(own) == 1, name, " has shape ", shape_of(lengths),
                ", which does not broadcast to the rows of ", name_of(job, INPUT), ", of shape ", shape_of(input));
        axis.stride[LENGTHS] = follows && axis.longest() > 1 ? lengths.strides_in_bytes()[own] / sizeof(int32_t) : 0;
        ++own;
    }
}

void add_residual(Job &job, const Infos &tensors)
{
    require(tensors[SECOND] == nullptr || tensors[PARTNER] != nullptr,
            "a sum can be written only if a residual is added");
    if (tensors[PARTNER] == nullptr)
        return;
    require(is_data_type_float(job.tensors[INPUT].data_type()), "a residual is added to floats, not to ",
            type_of(job.tensors[INPUT]));
    job.variant.partner = Partner::Residual;
    check_broadcasts(*tensors[PARTNER], name_of(job, PARTNER), job.tensors[INPUT]);
    add_operand(job, PARTNER, *tensors[PARTNER]);
    if (tensors[SECOND] != nullptr)
        add_output(job, SECOND, *tensors[SECOND]);
}
} // namespace

QuantizationInfo softmax_quantization(DataType type, bool logarithm)
{
    const float range = logarithm ? 16 : 1;
    if (type == DataType::QSYMM16)
        return {range / 32768, 0};
    return {range / 256, (logarithm ? 255 : 0) - (type == DataType::QASYMM8 ? 0 : 128)};
}

Job describe_softmax(const Infos &tensors, const SoftmaxInfo &info)
{
    const Operation &operation = info.logarithm ? log_softmax_operation : softmax_operation;
    const TensorInfo &input = checked_input(tensors, operation, true);
    require(info.axes.num_dimensions() > 0, operation.name, " needs at least one axis");
    const DataType given = not_null(tensors[OUTPUT], "output").data_type();
    const AxisSet axes = resolve_axes(info.axes, input);
    Job job = start_layer(operation, tensors, axes,
                          softmax_quantization(given == DataType::UNKNOWN ? input.data_type() : given, info.logarithm));
    require(!info.causal || axes == AxisSet(1), "a causal softmax is along the keys alone, which are axis ",
            ShownAxis{0, input.tensor_shape().rank()});
    job.variant.causal = info.causal && job.axes[1].longest() > 1; // a single query sees every key
    if (tensors[LENGTHS] != nullptr)
        add_lengths(job, *tensors[LENGTHS], axes);
    if (const TensorInfo *const mask = tensors[PARTNER])
    {
        check_parameter(job, PARTNER, *mask);
        check_broadcasts(*mask, name_of(job, PARTNER), TensorInfo(input.tensor_shape(), 1, mask->data_type()));
        add_operand(job, PARTNER, *mask);
    }
    set_beta(job, info.beta);
    return job;
}

Job describe_normalization(const Infos &tensors, const NormalizeInfo &info, OperandSet broadcast)
{
    const Operation &operation = operation_for(info.kind);
    const TensorInfo &input = checked_input(tensors, operation, true);
    const bool by_channel = info.kind == Normalization::INSTANCE || info.kind == Normalization::GROUP;
    const bool channels_last = input.data_layout() == DataLayout::NHWC;
    const Coordinates usual = !by_channel ? Coordinates(0) : channels_last ? Coordinates(1, 2) : Coordinates(0, 1);
    const AxisSet axes = resolve_axes(info.axes.num_dimensions() > 0 ? info.axes : usual, input);
    const size_t channel_axis = one_axis(info.channel_axis.value_or(channels_last ? 0 : 2), input);
    require(!by_channel || !axes[channel_axis], "the channels, in axis ",
            ShownAxis{channel_axis, input.tensor_shape().rank()}, ", are among the normalised axes");
    require(info.kind == Normalization::GROUP || info.groups == 1, "only a group norm takes groups (", info.groups,
            ")");

    const DataType given = not_null(tensors[OUTPUT], "output").data_type();
    const bool same_type = given == DataType::UNKNOWN || given == input.data_type();
    require(same_type || !is_data_type_quantized(given) || !tensors[OUTPUT]->quantization_info().empty(),
            callers_name(OUTPUT, "the output"), " is ", shown(given), ", and needs a quantization");
    Job job = start_layer(operation, tensors, axes, input.quantization_info());
    job.broadcast = broadcast;
    const double epsilon = epsilon_of(info);
    require(epsilon >= 0, "epsilon is ", epsilon, ", and must be 0 or more");
    // Only epsilon sees the scale of codes, so they are taken as they are, and their squares all fit.
    const double scale = job.scalars.input_scale;
    const double root = std::sqrt(epsilon) / scale;
    job.scalars.parameter = real_bits(job, scale < 1 ? std::min<double>(root, FLT_MAX) : root, "the root of epsilon");
    add_residual(job, tensors);
    for (const size_t operand : {SCALE, BIAS})
        add_parameter(job, operand, tensors[operand], by_channel ? AxisSet().set(channel_axis) : axes,
                      by_channel ? "one value for each channel" : "that of the normalised axes");
    if (info.kind == Normalization::GROUP)
        split_into_groups(job, channel_axis, info.groups);
    return job;
}

Job describe_bias_add(const Infos &tensors, int axis, Activation activation, OperandSet broadcast)
{
    const TensorInfo &input = checked_input(tensors, bias_add_operation, false);
    const size_t along = one_axis(axis, input);
    require(activation >= Activation::NONE && activation <= Activation::SILU, static_cast<int>(activation),
            " is not an Activation");
    // Elements that share a value of the bias are walked as those of one output are. The inner ones will do.
    // Where lengths change, the choice must not change with them.
    const size_t *const largest = input.largest_lengths().begin();
    const bool fixed = std::count(largest, largest + MAX_DIMS, 0) == MAX_DIMS;
    AxisSet sharing;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        sharing[d] = std::max(input.dimension(d), input.largest_length(d)) > 1 &&
                     (fixed ? input.strides_in_bytes()[d] < input.strides_in_bytes()[along] : d < along);
    // Without any, the lines are walked as columns. Long ones that would be unaligned are 15% quicker as rows.
    constexpr size_t long_line = 256;
    const size_t line = input.dimension(along);
    const bool as_rows = fixed && line > long_line && line * input.element_size() % vector_bytes != 0;
    if (sharing.none())
        sharing = as_rows ? AxisSet().set(along) : AxisSet().set().reset(along);
    Job job = start_layer(bias_add_operation, tensors, sharing);
    job.broadcast = broadcast;
    add_parameter(job, BIAS, &not_null(tensors[BIAS], "bias"), AxisSet().set(along),
                  "one value for each place along the axis");
    job.activation = activation;
    return job;
}
} // namespace clfold::detail
