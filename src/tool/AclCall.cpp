#include "src/tool/AclCall.h"

#include "arm_compute/runtime/CL/CLFunctions.h"

namespace clfold::tool
{
using namespace detail;

namespace
{
using Run = std::function<void()>;

const ITensorInfo *as_validated(CLTensor *tensor)
{
    return tensor->info();
}

template <typename Value>
const Value &as_validated(const Value &value)
{
    return value;
}

template <typename Function, typename... Arguments>
Run if_valid(Arguments... arguments)
{
    if (!Function::validate(as_validated(arguments)...))
        return {};
    const auto function = std::make_shared<Function>();
    function->configure(arguments...);
    return [function] { function->run(); };
}

Run reduction(CLTensor *x, CLTensor *y, const ReduceInfo &info)
{
    using Op = ReductionOperation;
    if (info.nan == NanPolicy::IGNORE || info.tie == TiePolicy::LAST || info.op > Op::MAX)
        return {};
    if (info.op == Op::MEAN_SUM)
        return if_valid<CLReduceMean>(x, info.axes, info.keep_dims, y);
    if (info.axes.num_dimensions() != 1)
        return {};
    if (info.op == Op::ARG_IDX_MAX || info.op == Op::ARG_IDX_MIN)
        return if_valid<CLArgMinMaxLayer>(x, info.axes[0], y, info.op);
    return if_valid<CLReductionOperation>(x, y, static_cast<unsigned int>(info.axes[0]), info.op, info.keep_dims);
}

Run softmax(CLTensor *x, CLTensor *y, const SoftmaxInfo &info)
{
    if (info.causal || info.axes.num_dimensions() != 1)
        return {};
    const auto beta = static_cast<float>(info.beta);
    return info.logarithm ? if_valid<CLLogSoftmaxLayer>(x, y, beta, info.axes[0])
                          : if_valid<CLSoftmaxLayer>(x, y, beta, info.axes[0]);
}

/** The layout whose width and height these axes are, in either order. */
DataLayout layout_of(const Coordinates &axes)
{
    const bool is_plane = axes.num_dimensions() == 2 && std::abs(axes[0] - axes[1]) == 1;
    const int width = is_plane ? std::min(axes[0], axes[1]) : -1;
    return width == 0 ? DataLayout::NCHW : width == 1 ? DataLayout::NHWC : DataLayout::UNKNOWN;
}

Run normalization(CLTensor *x, CLTensor *y, const NormalizeInfo &info)
{
    const auto epsilon = static_cast<float>(epsilon_of(info));
    if (info.kind == Normalization::INSTANCE && layout_of(info.axes) != DataLayout::UNKNOWN)
    {
        x->info()->set_data_layout(layout_of(info.axes));
        y->info()->set_data_layout(layout_of(info.axes));
        return if_valid<CLInstanceNormalizationLayer>(x, y, 1.0F, 0.0F, epsilon);
    }
    if (info.axes.num_dimensions() != 1)
        return {};
    if (info.kind == Normalization::L2)
        return if_valid<CLL2NormalizeLayer>(x, y, info.axes[0], epsilon);
    const bool along_rows = info.kind == Normalization::LAYER && info.axes[0] == 0;
    return along_rows ? if_valid<CLMeanStdDevNormalizationLayer>(x, y, epsilon) : Run{};
}

Run pool(CLTensor *x, CLTensor *y, const PoolInfo &info)
{
    const DataLayout layout = layout_of(info.axes);
    if (layout == DataLayout::UNKNOWN || info.dilation[0] > 1 || info.dilation[1] > 1)
        return {};
    const size_t across = info.axes[0] < info.axes[1] ? 0 : 1;
    const size_t down = 1 - across;
    const auto at_least = [](unsigned int least, size_t n) { return std::max(least, static_cast<unsigned int>(n)); };
    const PadStrideInfo steps(at_least(1, info.stride[across]), at_least(1, info.stride[down]),
                              at_least(0, info.pad_before[across]), at_least(0, info.pad_after[across]),
                              at_least(0, info.pad_before[down]), at_least(0, info.pad_after[down]),
                              info.ceil ? DimensionRoundingType::CEIL : DimensionRoundingType::FLOOR);
    const Size2D window(info.window[across], info.window[down]);
    return if_valid<CLPoolingLayer>(x, y, PoolingLayerInfo(info.type, window, layout, steps, !info.count_padding));
}
} // namespace

Run acl_call(Instance &instance)
{
    const Call &call = instance.call();
    if (std::any_of(call.tensors.begin() + PARTNER, call.tensors.end(),
                    [](const auto &info) { return info.has_value(); }))
        return {};
    CLTensor *const x = &instance.tensor(INPUT);
    CLTensor *const y = &instance.tensor(OUTPUT);
    if (const auto *const info = std::get_if<ReduceInfo>(&call.info))
        return reduction(x, y, *info);
    if (const auto *const info = std::get_if<SoftmaxInfo>(&call.info))
        return softmax(x, y, *info);
    if (const auto *const info = std::get_if<NormalizeInfo>(&call.info))
        return normalization(x, y, *info);
    if (const auto *const info = std::get_if<PoolInfo>(&call.info))
        return pool(x, y, *info);
    if (!std::holds_alternative<ConvertInfo>(call.info))
        return {};
    return is_data_type_float(y->info()->data_type()) ? if_valid<CLDequantizationLayer>(x, y)
                                                      : if_valid<CLQuantizationLayer>(x, y);
}
} // namespace clfold::tool
