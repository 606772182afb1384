#include "src/tool/RoutineCall.h"

#include "src/routines/Call.h"

namespace clfold::tool
{
using namespace detail;

namespace
{
clfold_tensor in_c(const CLTensor &tensor, std::array<size_t, MAX_DIMS> &strides)
{
    const TensorInfo &info = *tensor.info();
    const auto [scale, zero_point] = info.quantization_info().uniform();
    const size_t rank = info.tensor_shape().rank();
    clfold_tensor described{
        tensor.cl_buffer()(), 0, routines::c_type_of(info), rank, {}, strides.data(), scale, zero_point};
    for (size_t d = 0; d < rank; ++d)
    {
        described.shape[rank - 1 - d] = info.dimension(d);
        strides.at(rank - 1 - d) = info.strides_in_bytes()[d] / info.element_size();
    }
    return described;
}

std::vector<int> axes_in_c(const Coordinates &dimensions)
{
    std::vector<int> axes;
    for (const int dimension : dimensions)
        axes.push_back(-1 - dimension);
    return axes;
}

clfold_pooling in_c(const PoolInfo &info)
{
    clfold_pooling pooling{};
    pooling.kind = static_cast<clfold_pool_kind>(info.type);
    pooling.axis_count = info.axes.num_dimensions();
    for (size_t n = 0; n < pooling.axis_count; ++n)
    {
        pooling.axes[n] = -1 - info.axes[n];
        pooling.window[n] = info.window[n];
        pooling.stride[n] = std::max<size_t>(info.stride[n], 1);
        pooling.pad_before[n] = info.pad_before[n];
        pooling.pad_after[n] = info.pad_after[n];
        pooling.dilation[n] = std::max<size_t>(info.dilation[n], 1);
    }
    pooling.ceil = info.ceil ? 1 : 0;
    pooling.count_padding = info.count_padding ? 1 : 0;
    return pooling;
}

/** The arguments point into it, so it stays where it is. */
class RoutineCall
{
public:
    explicit RoutineCall(Instance &instance);
    RoutineCall(const RoutineCall &) = delete;
    RoutineCall &operator=(const RoutineCall &) = delete;

    bool exists() const { return _call != nullptr; }
    void run() const;

private:
    const clfold_tensor *given(size_t operand) const;
    void choose_routine(const Call &call, const clfold_tensor *x, const clfold_tensor *y);
    void choose_dot(const DotInfo &info, const TensorInfo &x);

    std::array<clfold_tensor, OPERANDS> _tensors{};
    std::array<std::array<size_t, MAX_DIMS>, OPERANDS> _strides{};
    std::array<size_t, MAX_DIMS> _largest{};
    clfold_options _options{};
    std::function<CLBlastStatusCode(cl_command_queue *)> _call;
};

RoutineCall::RoutineCall(Instance &instance)
{
    const Call &call = instance.call();
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (call.tensors[operand])
            _tensors[operand] = in_c(instance.tensor(operand), _strides[operand]);
    const clfold_tensor *const x = given(INPUT);
    for (size_t d = 0; d < x->rank; ++d)
        _largest.at(x->rank - 1 - d) = call.tensors[INPUT]->largest_length(d);
    _options.largest = _largest == decltype(_largest){} ? nullptr : _largest.data();
    _options.lengths = given(LENGTHS);
    const auto *const softmax = std::get_if<SoftmaxInfo>(&call.info);
    if (const auto *const dot = std::get_if<DotInfo>(&call.info))
        choose_dot(*dot, *instance.tensor(INPUT).info());
    else if (softmax == nullptr || softmax->axes.num_dimensions() == 1)
        choose_routine(call, x, given(OUTPUT));
}

/** It takes a vector or a batch of them, of a type that CLBlast names. */
void RoutineCall::choose_dot(const DotInfo &info, const TensorInfo &x)
{
    const clfold_tensor &left = _tensors[INPUT];
    const clfold_tensor &right = _tensors[PARTNER];
    if (left.rank > 2 || info.axes.num_dimensions() != 1 || left.rank != right.rank ||
        _tensors[OUTPUT].type != left.type || !std::equal(left.shape, left.shape + left.rank, right.shape) ||
        x.data_type() == DataType::BFLOAT16)
        return;
    const size_t bits = 8 * data_size_from_type(x.data_type());
    const auto precision = static_cast<CLBlastPrecision>(x.num_channels() == 1 ? bits : 101 * bits); // as 3232
    const size_t along = left.rank - 1 - static_cast<size_t>(info.axes[0]);
    const auto at = [](const size_t *values, size_t axis) { return static_cast<int64_t>(values[axis]); };
    const auto routine = info.conjugate ? clfold_dotc_strided_batched : clfold_dot_strided_batched;
    _call = [=, results = _tensors[OUTPUT].buffer](cl_command_queue *queue) {
        return routine(precision, at(left.shape, along), results, 0, left.buffer, 0, at(left.strides, along),
                       at(left.strides, 1 - along), right.buffer, 0, at(right.strides, along),
                       at(right.strides, 1 - along), left.rank == 2 ? at(left.shape, 1 - along) : 1, queue, nullptr);
    };
}

void RoutineCall::choose_routine(const Call &call, const clfold_tensor *x, const clfold_tensor *y)
{
    if (const auto *const reduction = std::get_if<ReduceInfo>(&call.info))
    {
        _options.correction = reduction->correction;
        _call = [=, info = *reduction, axes = axes_in_c(reduction->axes)](cl_command_queue *queue) {
            const auto op = static_cast<clfold_operation>(info.op);
            const auto nan = static_cast<clfold_nan_policy>(info.nan);
            const auto tie = static_cast<clfold_tie_policy>(info.tie);
            const size_t count = axes.empty() ? CLFOLD_NO_AXES : axes.size();
            return op < CLFOLD_MIN_MAX
                       ? clfold_reduce_with(&_options, op, nan, tie, count, axes.data(), 1, 0, y, x, queue, nullptr)
                       : clfold_reduce_pair(&_options, op, nan, tie, count, axes.data(), y, &_tensors[SECOND], x, queue,
                                            nullptr);
        };
    }
    else if (const auto *const pool = std::get_if<PoolInfo>(&call.info))
        _call = [=, pooling = in_c(*pool)](cl_command_queue *queue) {
            return clfold_pool(&_options, &pooling, y, x, queue, nullptr);
        };
    else if (const auto *const quantize = std::get_if<QuantizeInfo>(&call.info))
        _call = [=, axes = axes_in_c(quantize->axes)](cl_command_queue *queue) {
            return clfold_quantize(&_options, axes.size(), axes.data(), y, &_tensors[SECOND], given(THIRD), x, queue,
                                   nullptr);
        };
    else if (std::holds_alternative<ConvertInfo>(call.info))
        _call = [=](cl_command_queue *queue) { return clfold_convert(&_options, y, x, queue, nullptr); };
    else if (const auto *const softmax = std::get_if<SoftmaxInfo>(&call.info))
    {
        _options.causal = softmax->causal ? 1 : 0;
        _call = [=, info = *softmax](cl_command_queue *queue) {
            const auto routine = info.logarithm ? clfold_log_softmax_with : clfold_softmax_with;
            return routine(&_options, -1 - info.axes[0], info.beta, y, x, given(PARTNER), queue, nullptr);
        };
    }
    else if (const auto *const bias_add = std::get_if<BiasAddInfo>(&call.info))
        _call = [=, info = *bias_add](cl_command_queue *queue) {
            return clfold_bias_add_with(&_options, -1 - info.axis, static_cast<clfold_activation>(info.activation), y,
                                        x, given(BIAS), queue, nullptr);
        };
    else if (const auto *const top_k = std::get_if<TopKInfo>(&call.info))
        _call = [=, info = *top_k](cl_command_queue *queue) {
            return clfold_top_k(&_options, -1 - info.axis, info.k, info.smallest ? 1 : 0, y, &_tensors[SECOND], x,
                                queue, nullptr);
        };
    else if (const auto *const cumsum = std::get_if<CumSumInfo>(&call.info))
        _call = [=, info = *cumsum](cl_command_queue *queue) {
            return clfold_cumsum(&_options, -1 - info.axis, info.exclusive ? 1 : 0, info.reverse ? 1 : 0, y, x, queue,
                                 nullptr);
        };
    else if (const auto *const sample = std::get_if<SampleInfo>(&call.info))
        _call = [=, info = *sample](cl_command_queue *queue) {
            const clfold_sampling sampling{info.temperature, info.k, info.top_p, 0};
            return clfold_sample(&_options, &sampling, -1 - info.axis, y, x, given(PARTNER), queue, nullptr);
        };
    else
    {
        const auto &info = std::get<NormalizeInfo>(call.info);
        const std::vector<int> axes = axes_in_c(info.axes);
        clfold_normalization normalization{static_cast<clfold_normalization_kind>(info.kind),
                                           epsilon_of(info),
                                           axes.size(),
                                           {},
                                           -1 - info.channel_axis.value_or(0),
                                           info.groups};
        std::copy(axes.begin(), axes.end(), std::begin(normalization.axes));
        _call = [=](cl_command_queue *queue) {
            return clfold_normalize_with(&_options, &normalization, y, nullptr, x, given(PARTNER), given(SCALE),
                                         given(BIAS), queue, nullptr);
        };
    }
}

void RoutineCall::run() const
{
    if (_call(&CLScheduler::get().queue()()) != CLBlastSuccess)
        refuse(clfold_last_error());
}

const clfold_tensor *RoutineCall::given(size_t operand) const
{
    return _tensors[operand].buffer == nullptr ? nullptr : &_tensors[operand];
}
} // namespace

std::function<void()> routine_call(Instance &instance)
{
    const auto call = std::make_shared<const RoutineCall>(instance);
    return call->exists() ? [call] { call->run(); } : std::function<void()>();
}
} // namespace clfold::tool
