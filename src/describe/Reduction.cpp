#include "src/describe/Reduction.h"

#include "src/core/Require.h"
#include "src/describe/Dialect.h"
#include "src/describe/Results.h"
#include "src/describe/TensorChecks.h"

namespace clfold::detail
{
namespace
{
size_t output_channels(const Operation &operation, const TensorInfo &input)
{
    return operation.channels == Channels::Apart ? input.num_channels() : 1;
}

DataType choose_output_type(const Operation &operation, const TensorInfo &input, DataType own, DataType asked)
{
    require(own == asked || own == DataType::UNKNOWN || asked == DataType::UNKNOWN, "the output is ", own,
            ", but output_type asks for ", asked);
    const DataTypes allowed = output_types(operation, input);
    const DataType type = own != DataType::UNKNOWN ? own : asked != DataType::UNKNOWN ? asked : allowed.front();
    if (std::count(allowed.begin(), allowed.end(), type) == 0)
        refuse(operation.name, " of ", type_of(input), " cannot give ", shown(type), "; it gives ",
               listed(allowed, [&](DataType one) {
                   return ShownType{one, output_channels(operation, input)};
               }));
    return type;
}

TensorInfo completed_output(const TensorInfo &given, const Operation &operation, const TensorInfo &input, AxisSet axes,
                            const ReduceInfo &info, const char *name)
{
    const size_t channels = output_channels(operation, input);
    TensorInfo model = reduced(input, axes, info.keep_dims).set_num_channels(channels);
    model.set_data_type(choose_output_type(operation, input, given.data_type(), info.output_type));
    const TensorInfo output = filled_in(given, model);
    require(same_lengths(output.tensor_shape(), model.tensor_shape()), name, " has shape ", shape_of(output),
            ", but reducing ", shape_of(input), " over those axes gives ", shape_of(model));
    require(output.num_channels() == channels, name, " is ", type_of(output), ", but ", operation.name, " of ",
            type_of(input), " gives a ", channels == 2 ? "complex" : "real", " result");
    check_writable(output, name);
    return output;
}

void lay_out_axes(Job &job, const TensorInfo &input, AxisSet reduced, bool keep_dims)
{
    // A complex element is one more dimension, innermost, so no kernel knows of channels.
    const Channels channels = job.operation->channels;
    job.axes.push_back({channels == Channels::Paired ? 1 : input.num_channels(), {1}, channels == Channels::Pooled});
    size_t output_dimension = 0;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        if (!reduced[d])
            job.window_axes[output_dimension] = static_cast<int>(job.axes.size());
        if (!reduced[d] || keep_dims)
            ++output_dimension;
        job.axes.push_back(axis_of(input, d, reduced[d]));
    }
    add_operand(job, INPUT, input, 1);
    if (channels == Channels::Paired && input.num_channels() == 2)
    {
        add_operand(job, PARTNER, input, 1);
        job.skipped[PARTNER] = 1;
    }
}

/** Over no elements, an index is nowhere, and an average is a NaN that only floats have. */
void check_has_identity(const Job &job, const ReduceInfo &info)
{
    const Operation &operation = *job.operation;
    const bool averages =
        (operation.result == Result::Average && info.divisor == 0) || operation.id == ReductionOperation::VARIANCE;
    const TensorInfo &output = job.tensors[OUTPUT];
    if (operation.result == Result::Index || (averages && !is_data_type_float(output.data_type())))
        refuse(operation.name, " has no result", averages ? text(" in ", type_of(output)) : "",
               " over an axis of length 0: ", name_of(job, INPUT), " has shape ", shape_of(job.tensors[INPUT]));
}

Job describe(const Operation &operation, const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info,
             const char *name = callers_name(OUTPUT, "the output"))
{
    check_readable(not_null(input, "input"), callers_name(INPUT, "the input"));
    require(input != output, "the output overlaps the input: they are the same tensor");
    require(info.divisor == 0 || info.op == ReductionOperation::MEAN_SUM, "a divisor (", info.divisor,
            ") is only for a mean, not for ", operation.name);
    const bool is_variance = operation.id == ReductionOperation::VARIANCE;
    require(info.correction == 0 || is_variance, "a correction (", info.correction,
            ") is only for a variance, not for ", operation.name);
    const bool all = info.axes.num_dimensions() == 0 && !info.noop_with_empty_axes;
    const AxisSet axes = all ? AxisSet().set() : resolve_axes(info.axes, *input);
    const TensorInfo result = completed_output(not_null(output, "output"), operation, *input, axes, info, name);

    Job job;
    job.operation = &operation;
    lay_out_axes(job, *input, axes, info.keep_dims);
    add_like_output(job, OUTPUT, result);
    if (info.beta != 0)
        add_like_output(job, BIAS, result);

    uint64_t count = 1;
    uint64_t largest_count = 1;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        count *= axes[d] ? input->dimension(d) : 1;
        largest_count = checked_size(largest_count, axes[d] ? job.axes[d + 1].longest() : 1);
    }
    if (count == 0 && !is_empty(result))
        check_has_identity(job, info);
    if (operation.result == Result::Index)
    {
        check_index_fits(result.data_type(), largest_count);
        require(info.alpha == 1 && info.beta == 0, "an index takes no alpha (", info.alpha, ") or beta (", info.beta,
                ")");
        job.variant.last_tie = info.tie == TiePolicy::LAST;
    }
    job.arithmetic = choose_arithmetic(operation, *input, result.data_type(),
                                       std::max<uint64_t>(largest_count, info.divisor), info.accumulator_type);
    job.variant.ignores_nan = info.nan == NanPolicy::IGNORE && is_data_type_float(input->data_type());
    set_divisor(job, info.divisor, count);
    if (is_variance)
        job.scalars.parameter = real_bits(job, info.correction, "the correction");
    set_quantization(job);
    if (operation.id == ReductionOperation::LOG_SUM_EXP)
        set_beta(job, 1);
    set_factors(job, info.alpha, info.beta);
    return job;
}

/** Each channel of the product reduces over the input's two; see load_partner() in the kernels. */
void cross_channels(Job &job, bool conjugate)
{
    for (const Axis &axis : job.axes)
        require(&axis == job.axes.begin() || (axis.stride[INPUT] | axis.stride[PARTNER]) % 2 == 0,
                "the strides of complex vectors must be whole elements, not ", job.tensors[INPUT].strides_in_bytes(),
                " and ", job.tensors[PARTNER].strides_in_bytes());
    job.axes[0].stride[INPUT] = 0;
    job.axes[0].stride[PARTNER] = 1;
    job.axes.push_back({2, {1}, true});
    job.axes[job.axes.size() - 1].stride[PARTNER] = 1;
    job.variant.partner = conjugate ? Partner::ConjugateFactor : Partner::ComplexFactor;
}
} // namespace

void add_like_output(Job &job, size_t operand, const TensorInfo &tensor)
{
    job.tensors[operand] = tensor;
    job.axes[0].stride[operand] = tensor.num_channels() - 1;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (job.window_axes[d] >= 0)
            job.axes[static_cast<size_t>(job.window_axes[d])].stride[operand] =
                tensor.strides_in_bytes()[d] / element_bytes(job, operand);
}

void check_index_fits(DataType type, uint64_t count)
{
    const uint64_t largest = type == DataType::S32 ? INT32_MAX : type == DataType::U32 ? UINT32_MAX : INT64_MAX;
    require(count <= largest + 1, "an index among ", count, " elements does not fit ", shown(type), "; ask for ",
            shown(DataType::S64));
}

Job describe_reduction(const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info)
{
    const Operation &operation = operation_of(info.op);
    require(!operation.halves, operation.name, " has two results, and was given one output");
    return describe(operation, input, output, info);
}

Job describe_pair(const TensorInfo *input, const TensorInfo *first, const TensorInfo *second, const ReduceInfo &info)
{
    const Operation &pair = operation_of(info.op);
    if (!pair.halves)
        refuse(pair.name, " has one result, and was given two outputs");
    real_input(input, pair.name);
    require(info.alpha == 1 && info.beta == 0, pair.name, " takes no alpha (", info.alpha, ") or beta (", info.beta,
            ")");
    const bool has_variance = info.op == ReductionOperation::MEAN_VARIANCE;
    require(info.correction == 0 || has_variance, "a correction (", info.correction,
            ") is only for a variance, not for ", pair.name);
    const Operation &one = operation_of(pair.halves->first);
    const Operation &other = operation_of(pair.halves->second);
    const auto can_give = [&](const Operation &half) {
        const DataTypes types = output_types(half, *input);
        return std::count(types.begin(), types.end(), info.output_type) > 0;
    };
    const auto describe_half = [&](const Operation &half, const TensorInfo *output, bool takes_type, const char *name) {
        ReduceInfo own = info;
        own.op = half.id.value_or(info.op);
        own.output_type = takes_type ? info.output_type : DataType::UNKNOWN;
        own.correction = &half == &one ? 0 : info.correction;
        own.accumulator_type = &half == &one ? info.accumulator_type : DataType::UNKNOWN;
        return describe(half, input, output, own, name);
    };
    require(info.output_type == DataType::UNKNOWN || can_give(one) || can_give(other), "neither result of ", pair.name,
            " of ", type_of(*input), " can be ", shown(info.output_type));
    const bool first_takes_type = can_give(one) && !(can_give(other) && other.result == Result::Index);
    Job job = describe_half(one, first, first_takes_type, callers_name(OUTPUT, "the output"));
    job.operation = &pair;
    const char *const name = name_of(job, SECOND);
    TensorInfo given = not_null(second, "second output");
    if (other.result == Result::Element)
    {
        given = filled_in(given, job.tensors[OUTPUT]);
        check_like(given, name, job.tensors[OUTPUT], name_of(job, OUTPUT));
    }
    const Job half = describe_half(other, &given, can_give(other), name);
    add_like_output(job, SECOND, half.tensors[OUTPUT]);
    job.variant.last_tie = half.variant.last_tie;
    if (!has_variance)
        return job;
    Arithmetic &arithmetic = job.arithmetic;
    arithmetic.uses_double = arithmetic.uses_double || half.arithmetic.uses_double;
    if (!arithmetic.exact)
        arithmetic.wide_values = arithmetic.wide_sums = arithmetic.uses_double;
    job.scalars.parameter = real_bits(job, info.correction, "the correction");
    set_quantization(job);
    const double scale = quantization_of(half.tensors[OUTPUT]).scale;
    job.scalars.alpha = real_bits(job, 1 / scale, "the inverse of the variance's scale");
    job.scalars.beta = static_cast<uint64_t>(half.scalars.output_zero);
    return job;
}

Job describe_split_k(const TensorInfo *partials, const TensorInfo *source, const TensorInfo *output,
                     const SplitKInfo &info)
{
    ReduceInfo sum = single_axis(ReductionOperation::SUM, info.axis, false);
    sum.accumulator_type = info.accumulator_type;
    sum.alpha = info.alpha;
    sum.beta = info.beta;
    if (info.beta != 0 && not_null(output, "output").data_type() == DataType::UNKNOWN)
        sum.output_type = not_null(source, "source").data_type();
    Job job = describe_reduction(partials, output, sum);
    if (info.beta != 0)
    {
        check_like(not_null(source, "source"), name_of(job, BIAS), job.tensors[OUTPUT], name_of(job, OUTPUT));
        add_like_output(job, BIAS, *source);
    }
    return job;
}

Job describe_dot(const TensorInfo *x, const TensorInfo *y, const TensorInfo *output, const Coordinates &axes,
                 bool conjugate)
{
    Job job = describe(dot_operation, x, output, {ReductionOperation::SUM, axes});
    require(is_data_type_float(x->data_type()), "dot takes F16, BFLOAT16, F32 or F64, not ", x->data_type());
    check_broadcasts(not_null(y, "second input"), name_of(job, PARTNER), *x);
    add_operand(job, PARTNER, *y, 1);
    if (x->num_channels() == 2)
    {
        require(x->num_dimensions() < MAX_DIMS, "a complex dot takes up to 5 dimensions, not ", x->tensor_shape());
        cross_channels(job, conjugate);
    }
    return job;
}

Job describe_acl_reduction(const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info)
{
    const DataType type = not_null(input, "input").data_type();
    require(type != DataType::S16, "S16 input is not taken here, as in ACL; CLReduce takes it");
    // Where CLReduce would widen a sum, ACL keeps the type.
    ReduceInfo own = info;
    if (operation_of(info.op).result != Result::Index && not_null(output, "output").data_type() == DataType::UNKNOWN)
        own.output_type = type;
    Job job = in_acl_types(describe_reduction(input, output, own));
    require(info.op != ReductionOperation::SUM_SQUARE || type != DataType::QASYMM8,
            "SUM_SQUARE does not take QASYMM8 here; CLReduce does");
    return job;
}

std::optional<Job> within_window(Job job, const Window &window)
{
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        const Window::Dimension &range = window[d];
        const auto end = static_cast<int64_t>(job.tensors[OUTPUT].dimension(d));
        require(range.start() >= 0 && range.end() <= end && range.step() > 0, "the window [", range.start(), ", ",
                range.end(), ") with step ", range.step(), " in dimension ", d, " is not a part of the kernel's [0, ",
                end, ")");
        if (window.num_iterations(d) == 0)
            return {};
        if (job.window_axes[d] < 0)
            continue;
        Axis &axis = job.axes[static_cast<size_t>(job.window_axes[d])];
        axis.length = window.num_iterations(d);
        for (size_t operand = 0; operand < OPERANDS; ++operand)
        {
            job.skipped[operand] += static_cast<uint64_t>(range.start()) * axis.stride[operand];
            axis.stride[operand] *= static_cast<uint64_t>(range.step());
        }
    }
    return job;
}

ReduceInfo single_axis(ReductionOperation op, unsigned int axis, bool keep_dims)
{
    require(axis < MAX_DIMS, "axis ", axis, " is outside [0, ", MAX_DIMS, ")");
    return {op, Coordinates(axis), keep_dims};
}
} // namespace clfold::detail
