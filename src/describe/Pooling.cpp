#include "src/describe/Pooling.h"

#include "src/core/Rounding.h"
#include "src/describe/Dialect.h"
#include "src/describe/Reduction.h"
#include "src/describe/Results.h"
#include "src/describe/TensorChecks.h"

namespace clfold::detail
{
namespace
{
/** Keeps the sums and products of a frame's numbers clear of overflow. */
constexpr uint64_t largest_number = 1 << 30;
constexpr uint64_t most_taps = 1 << 24;
/** Larger windows are worth a team. */
constexpr uint64_t few_taps = 64;

/** What only ACL's class asks for. */
struct Extras
{
    bool is_global = false;
    /** Even if it starts past the input. */
    bool keeps_last_window = false;
    bool floored = false;
    bool numbers_taps = false;
};

Coordinates width_and_height(DataLayout layout)
{
    return layout == DataLayout::NHWC ? Coordinates(1, 2) : Coordinates(0, 1);
}

/** The n-th of a list's values, or @p least if it has none and they are not @p needed. */
size_t value_in(const Dimensions<size_t> &list, size_t n, size_t axes, const char *name, size_t least,
                bool needed = false)
{
    if (list.num_dimensions() == 0 && !needed)
        return least;
    require(list.num_dimensions() == axes, "the ", name, " is ", list, ", and must have a value for each of ", axes,
            axes == 1 ? " axis" : " axes");
    require(list[n] >= least && list[n] <= largest_number, "the ", name, " is ", list, ", and each value must be from ",
            least, " to ", largest_number);
    return list[n];
}

SmallVector<Frame, most_frames> frames_of(const PoolInfo &info, const TensorInfo &input)
{
    const Coordinates axes = info.axes.num_dimensions() > 0 ? info.axes : width_and_height(input.data_layout());
    const size_t count = resolve_axes(axes, input).count();
    require(count <= most_frames, "a window has 1 to ", most_frames, " axes, not ", count);
    SmallVector<Frame, most_frames> frames;
    for (size_t n = 0; n < count; ++n)
    {
        frames.push_back({one_axis(axes[n], input), value_in(info.window, n, count, "window", 1, true),
                          value_in(info.stride, n, count, "stride", 1),
                          value_in(info.dilation, n, count, "dilation", 1),
                          value_in(info.pad_before, n, count, "padding before", 0),
                          value_in(info.pad_after, n, count, "padding after", 0)});
        const Frame &frame = frames.back();
        require(frame.before < frame.span(), "a padding of ", frame.before, " before axis ",
                ShownAxis{frame.dimension, input.tensor_shape().rank()},
                " leaves nothing in the first window, which spans ", frame.span());
    }
    return frames;
}

uint64_t count_windows(const Frame &frame, const TensorInfo &input, uint64_t length, bool ceil, const Extras &extras)
{
    if (length == 0 || extras.is_global)
        return std::min<uint64_t>(length, 1);
    const uint64_t room = frame.before + length + frame.after + (ceil ? frame.stride - 1 : 0);
    if (room < frame.span() && length < input.largest_length(frame.dimension))
        return 0;
    require(room >= frame.span(), "a window of ", frame.taps, " with a dilation of ", frame.dilation, " spans ",
            frame.span(), ", but axis ", ShownAxis{frame.dimension, input.tensor_shape().rank()}, " of ",
            shape_of(input), " has ", length, " elements and a padding of ", frame.before, " + ", frame.after);
    const uint64_t windows = (room - frame.span()) / frame.stride + 1;
    return extras.keeps_last_window ? windows : std::min(windows, divide_up(frame.before + length, frame.stride));
}

const Operation &operation_for(PoolingType type, bool with_indices)
{
    require(type >= PoolingType::MAX && type <= PoolingType::L2, static_cast<int>(type), " is not a PoolingType");
    require(!with_indices || type == PoolingType::MAX, "only a max pool gives indices");
    using Op = ReductionOperation;
    return type == PoolingType::L2 ? rms_operation
                                   : operation_of(type == PoolingType::AVG ? Op::MEAN_SUM
                                                  : with_indices           ? Op::MAX_WITH_INDEX
                                                                           : Op::MAX);
}

/** Eight bytes of the type's lowest value: for floats -inf or, if it is to be @p finite, the next. */
uint64_t lowest_elements(DataType type, bool finite)
{
    const uint64_t ones = UINT64_MAX / (UINT64_MAX >> (64 - 8 * data_size_from_type(type)));
    if (!is_data_type_float(type))
        return type == DataType::S8 || type == DataType::QASYMM8_SIGNED ? 0x80 * ones : 0;
    const uint64_t infinity = type == DataType::F16        ? 0xfc00
                              : type == DataType::BFLOAT16 ? 0xff80
                              : type == DataType::F32      ? 0xff800000
                                                           : 0xfff0000000000000;
    return (infinity - (finite ? 1 : 0)) * ones;
}

/** Puts the indices' weights in the THIRD operand's strides. */
void add_indices(Job &job, const TensorInfo *indices, const TensorInfo &model)
{
    const TensorInfo &input = job.tensors[INPUT];
    add_operand(job, SECOND, checked_result(job, SECOND, indices, model, {DataType::U32}));
    constexpr size_t batch = 3;
    check_index_fits(DataType::U32, input.tensor_shape().total_size_lower(batch) + 1);
    for (size_t d = 0; d < batch && !job.variant.numbers_taps; ++d)
        job.axes[d].stride[THIRD] = input.tensor_shape().total_size_lower(d);
    for (size_t n = 0; n < job.frames.size(); ++n)
    {
        uint64_t &weight = job.axes[job.frames[n].dimension].stride[THIRD];
        job.axes[MAX_DIMS + n].stride[THIRD] = !job.variant.numbers_taps ? weight : n == 0 ? 1 : job.frames[0].taps;
        weight *= job.frames[n].stride;
    }
}

/** Whether the windows are whole, apart and large, at any lengths. They are then just more axes to reduce. */
bool is_plain_reduction(const Job &job, uint64_t taps, bool ceil, bool is_global)
{
    bool single = true;
    for (const Frame &frame : job.frames)
    {
        const Axis &outputs = job.axes[frame.dimension];
        const uint64_t end = (outputs.length - 1) * frame.stride + frame.span();
        const bool whole =
            outputs.largest > 0 ? frame.after == 0 && !ceil : end <= job.tensors[INPUT].dimension(frame.dimension);
        if (frame.before > 0 || !(whole || is_global) || (outputs.longest() > 1 && frame.stride < frame.span()))
            return false;
        single = single && outputs.longest() == 1;
    }
    return (single || taps > few_taps) && !uses(job, SECOND) && !job.variant.floored;
}

Job describe(const Infos &tensors, const PoolInfo &info, const Extras &extras)
{
    const TensorInfo &input = real_input(tensors[INPUT], "a pool");
    const DataType type = input.data_type();
    require(is_data_type_float(type) || (input.element_size() == 1 && type != DataType::BOOL),
            "a pool takes floats and 8-bit types, not ", type_of(input));
    require(info.type != PoolingType::L2 || !is_data_type_quantized(type), "an L2 pool does not take ", type_of(input));
    require(!info.count_padding || info.type != PoolingType::MAX, "a max pool has no padding to count");
    Job job = job_on(operation_for(info.type, tensors[SECOND] != nullptr), input, {});
    job.frames = frames_of(info, input);
    job.variant.counts_padding = info.count_padding;
    job.variant.floored = extras.floored && info.type == PoolingType::MAX && is_data_type_float(type);
    job.variant.numbers_taps = extras.numbers_taps;

    TensorInfo model = input;
    uint64_t taps = 1;
    for (const Frame &frame : job.frames)
    {
        Axis &axis = job.axes[frame.dimension];
        const uint64_t pitch = axis.stride[INPUT];
        const Axis within{
            frame.taps, {checked_size<uint64_t>(pitch, frame.dilation)}, true, extras.is_global ? axis.largest : 0};
        checked_size(2 * pitch, axis.longest() + frame.after + frame.stride + 2 * frame.span());
        axis.length = count_windows(frame, input, axis.length, info.ceil, extras);
        axis.largest = count_windows(frame, input, axis.largest, info.ceil, extras);
        axis.stride[INPUT] = pitch * frame.stride;
        model = with_length(model, frame.dimension, as_size(axis.length), as_size(axis.largest));
        taps = checked_size(taps, within.longest());
        job.axes.push_back(within);
    }
    checked_size<uint64_t>(taps, model.tensor_shape().total_size());
    add_operand(job, OUTPUT, checked_result(job, OUTPUT, tensors[OUTPUT], model, output_types(*job.operation, input)));
    if (tensors[SECOND] != nullptr)
        add_indices(job, tensors[SECOND], model);
    job.arithmetic = choose_arithmetic(*job.operation, input, job.tensors[OUTPUT].data_type(), taps, DataType::UNKNOWN);
    set_divisor(job, 0, positions(job.axes) / std::max<uint64_t>(model.tensor_shape().total_size(), 1));
    set_quantization(job);
    if (info.type == PoolingType::MAX)
        job.scalars.parameter = lowest_elements(type, job.variant.floored);
    if (is_plain_reduction(job, taps, info.ceil, extras.is_global))
        job.frames = {};
    require(!pools(job) || taps <= most_taps, "the window ", info.window, " has more than ", most_taps,
            " elements, which only whole ones that do not overlap may");
    return job;
}
} // namespace

Job describe_pool(const Infos &tensors, const PoolInfo &info)
{
    return describe(tensors, info, {});
}

Job describe_acl_pool(const Infos &tensors, const PoolingLayerInfo &info)
{
    const TensorInfo &input = real_input(tensors[INPUT], "a pool");
    require(is_data_type_float(input.data_type()) || is_data_type_quantized(input.data_type()),
            "CLPoolingLayer takes floats and quantized codes, not ", type_of(input), "; CLPool takes plain bytes");
    const PadStrideInfo &steps = info.pad_stride_info;
    PoolInfo own{info.pool_type,
                 width_and_height(info.data_layout == DataLayout::UNKNOWN ? input.data_layout() : info.data_layout)};
    for (size_t n = 0; n < 2; ++n)
        own.window.set(n, std::max<size_t>(input.dimension(static_cast<size_t>(own.axes[n])), 1));
    if (!info.is_global_pooling)
        own = {own.type,
               own.axes,
               {info.pool_size.width, info.pool_size.height},
               {steps.stride().first, steps.stride().second},
               {steps.pad_left(), steps.pad_top()},
               {steps.pad_right(), steps.pad_bottom()},
               {},
               steps.round() == DimensionRoundingType::CEIL,
               !info.exclude_padding && info.pool_type != PoolingType::MAX};
    return in_acl_types(
        describe(tensors, own, {info.is_global_pooling, true, !info.use_inf_as_limit, info.use_kernel_indices}));
}
} // namespace clfold::detail
