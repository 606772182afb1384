#include "tests/reference/Layers.h"

#include <cfloat>
#include <cmath>

namespace clfold::reference
{
namespace
{
using Formula = Layer::Formula;
using Position = std::array<size_t, MAX_DIMS>;

/** A length of 1 broadcasts. */
size_t offset_at(const Tensor &tensor, const Position &position)
{
    size_t offset = tensor.info.offset_first_element_in_bytes();
    for (size_t d = 0; d < MAX_DIMS; ++d)
        offset += tensor.info.dimension(d) > 1 ? position[d] * tensor.info.strides_in_bytes()[d] : 0;
    return offset;
}

/** A box of positions in the input. */
class Slice
{
public:
    Slice(const Layer &layer, const LayerTensors &tensors, uint64_t n) : _layer(layer), _tensors(tensors)
    {
        for (size_t d = 0; d < MAX_DIMS; ++d)
        {
            const size_t length = tensors.input.info.dimension(d);
            const size_t pieces = layer.axes[d]                                 ? 1
                                  : layer.groups > 0 && layer.parameter_axes[d] ? layer.groups
                                                                                : length;
            _lengths[d] = length / pieces;
            _first[d] = std::exchange(n, n / pieces) % pieces * _lengths[d];
        }
    }

    uint64_t size() const
    {
        return std::accumulate(_lengths.begin(), _lengths.end(), uint64_t{1}, std::multiplies<>());
    }

    Position position(uint64_t index) const
    {
        Position position = _first;
        for (size_t d = 0; d < MAX_DIMS && index > 0; ++d)
            position[d] += _lengths[d] == 1 ? 0 : std::exchange(index, index / _lengths[d]) % _lengths[d];
        return position;
    }

    /** Visits every value. */
    template <typename Visit>
    void each(Visit visit) const
    {
        const auto along = static_cast<size_t>(std::max_element(_lengths.begin(), _lengths.end()) - _lengths.begin());
        const Tensor &input = _tensors.input;
        Slice starts = *this;
        starts._lengths[along] = 1;
        const size_t stride = input.info.strides_in_bytes()[along];
        const Real zero = input.zero();
        const Real factor = input.scale() * beta();
        for (uint64_t line = 0, lines = starts.size(); line < lines; ++line)
        {
            Position position = starts.position(line);
            for (size_t n = 0, offset = offset_at(input, position); n < _lengths[along]; ++n, ++position[along])
                if (!is_left_out(position))
                    visit((input.stored(offset + n * stride) - zero) * factor + partner(position));
        }
    }

    bool is_left_out(const Position &position) const
    {
        if (!is_softmax())
            return false;
        const TensorInfo &input = _tensors.input.info;
        if (_layer.causal && position[0] + input.dimension(1) > position[1] + input.dimension(0))
            return true;
        return partner(position) == -inf || (_tensors.lengths && is_past_its_length(*_tensors.lengths, position));
    }

    /** beta * x + mask, or x + residual. */
    Real value(const Position &position) const
    {
        return _tensors.input.value(offset_at(_tensors.input, position)) * beta() + partner(position);
    }

    Real parameter(const std::optional<Tensor> &tensor, const Position &position, Real otherwise) const
    {
        if (!tensor)
            return otherwise;
        if (!has_usual_shape(tensor->info))
            return tensor->value(offset_at(*tensor, position));
        uint64_t index = 0;
        for (size_t d = MAX_DIMS; d-- > 0;)
            index = _layer.parameter_axes[d] ? index * _tensors.input.info.dimension(d) + position[d] : index;
        return tensor->value(tensor->info.offset_first_element_in_bytes() +
                             offset_among(tensor->info, ~AxisSet(), index));
    }

private:
    /** Whether a parameter has just the input's lengths along its axes, or else cannot be broadcast. */
    bool has_usual_shape(const TensorInfo &parameter) const
    {
        const TensorInfo &input = _tensors.input.info;
        std::vector<size_t> lengths;
        bool broadcasts = true;
        for (size_t d = 0; d < MAX_DIMS; ++d)
        {
            if (_layer.parameter_axes[d] && d < input.tensor_shape().rank())
                lengths.push_back(input.dimension(d));
            broadcasts = broadcasts && (parameter.dimension(d) == 1 || parameter.dimension(d) == input.dimension(d));
        }
        std::vector<size_t> own(parameter.tensor_shape().begin(), parameter.tensor_shape().end());
        own.resize(std::max(own.size(), lengths.size()), 1);
        return own == lengths || !broadcasts;
    }
    bool is_softmax() const { return _layer.formula == Formula::Softmax || _layer.formula == Formula::LogSoftmax; }
    bool is_past_its_length(const Tensor &lengths, const Position &position) const
    {
        size_t axis = 0;
        while (!_layer.axes[axis])
            ++axis;
        Position row = position;
        if (lengths.info.tensor_shape().rank() < _tensors.input.info.tensor_shape().rank())
            std::copy(position.begin() + axis + 1, position.end(), row.begin() + axis);
        return static_cast<Real>(position[axis]) >= lengths.stored(offset_at(lengths, row));
    }
    Real beta() const { return is_softmax() ? _layer.parameter : 1; }
    Real partner(const Position &position) const
    {
        if (!_tensors.partner)
            return 0;
        const Real value = _tensors.partner->value(offset_at(*_tensors.partner, position));
        return _tensors.partner->info.data_type() != DataType::BOOL ? value : value != 0 ? 0 : -inf;
    }
    const Layer &_layer;
    const LayerTensors &_tensors;
    Position _first{};
    Position _lengths{};
};

/** The maximum and the sum of exponentials, or the mean and the square of what a deviation is divided by. */
struct Statistics
{
    Real centre = 0;
    Real total = 1;
};

Statistics statistics_of(const Layer &layer, const Slice &slice)
{
    const auto count = static_cast<Real>(slice.size());
    Real centre = 0;
    Total sum;
    Total total;
    switch (layer.formula)
    {
    case Formula::Bias:
        return {};
    case Formula::Softmax:
    case Formula::LogSoftmax:
        centre = -inf;
        slice.each([&](Real x) { centre = std::max(centre, x); });
        slice.each([&](Real x) { total += std::exp(static_cast<double>(x - centre)); });
        return {centre, total};
    case Formula::Standard:
        slice.each([&](Real x) { sum += x; });
        centre = sum / count;
        [[fallthrough]];
    default:
        slice.each([&](Real x) { total += (x - centre) * (x - centre); });
        return {centre, layer.formula == Formula::L2 ? std::max<Real>(total, layer.parameter)
                                                     : total / count + layer.parameter};
    }
}

Expectation activated(Real y, Activation activation, Real accuracy, Real epsilon)
{
    if (activation == Activation::NONE ||
        activation == Activation::RELU) // one addition, which F32 rounds on the way to a narrower type
        return {activation == Activation::RELU && y < 0 ? 0 : y, std::abs(y) * epsilon / 2};
    // 1 + tanh would cancel for negative values.
    const Real share = activation == Activation::GELU ? std::erfc(-y / std::sqrt(2.0L)) / 2
                       : activation == Activation::SILU
                           ? 1 / (1 + std::exp(-y))
                           : 1 / (1 + std::exp(-2 * std::sqrt(2 / M_PIl) * (y + 0.044715L * y * y * y)));
    const Real gelu = y == -inf ? 0 : y * share;
    return {gelu, std::abs(gelu) * accuracy};
}

Expectation expectation(const Layer &layer, const LayerTensors &tensors, const Slice &slice, Statistics statistics,
                        const Position &position)
{
    const bool precise = tensors.input.info.data_type() == DataType::F64;
    const Real accuracy = precise ? 1e-13L : 1e-5L;
    const Real epsilon = precise ? DBL_EPSILON : FLT_EPSILON;
    if (slice.is_left_out(position))
        return {layer.formula == Formula::Softmax ? 0 : -inf, 0};
    const Real deviation = slice.value(position) - statistics.centre;
    if (layer.formula == Formula::Softmax)
    {
        const Real share = std::exp(deviation) / statistics.total;
        return {share, share * accuracy + (precise ? DBL_MIN : FLT_MIN)};
    }
    if (layer.formula == Formula::LogSoftmax)
    {
        const Real logarithm = deviation - std::log(statistics.total);
        return {logarithm, (1 + std::abs(logarithm)) * accuracy};
    }
    const Real bias = slice.parameter(tensors.bias, position, 0);
    if (layer.formula == Formula::Bias)
        return activated(deviation + bias, layer.activation, accuracy, epsilon);
    // The bound is the normalised value's, before its scale.
    const Real spread = std::sqrt(statistics.total);
    const Real normalized = deviation / spread;
    const Real scale = slice.parameter(tensors.scale, position, 1);
    const Real bound = (1 + std::abs(normalized)) * accuracy + 2 * epsilon * std::abs(statistics.centre) / spread;
    return {normalized * scale + bias, bound * std::abs(scale) + std::abs(bias) * epsilon};
}
} // namespace

Layer softmax_layer(const SoftmaxInfo &info, const TensorInfo &input)
{
    return {info.logarithm ? Formula::LogSoftmax : Formula::Softmax,
            axis_set(info.axes, input),
            {},
            info.beta,
            0,
            Activation::NONE,
            info.causal};
}

Layer normalization_layer(const NormalizeInfo &info, const TensorInfo &input)
{
    const bool nhwc = input.data_layout() == DataLayout::NHWC;
    const bool by_channel = info.kind == Normalization::INSTANCE || info.kind == Normalization::GROUP;
    Layer layer;
    layer.formula = info.kind == Normalization::RMS  ? Formula::Rms
                    : info.kind == Normalization::L2 ? Formula::L2
                                                     : Formula::Standard;
    layer.axes = info.axes.num_dimensions() > 0 ? axis_set(info.axes, input)
                                                : AxisSet(!by_channel ? 0b1
                                                          : nhwc      ? 0b110
                                                                      : 0b11);
    layer.parameter_axes =
        by_channel ? axis_set(Coordinates(info.channel_axis.value_or(nhwc ? 0 : 2)), input) : layer.axes;
    layer.parameter = info.epsilon.value_or(info.kind == Normalization::L2 ? 1e-12 : 1e-5);
    layer.groups = info.kind == Normalization::GROUP ? info.groups : 0;
    return layer;
}

Layer bias_layer(int axis, Activation activation, const TensorInfo &input)
{
    return {Formula::Bias, {}, axis_set(Coordinates(axis), input), 0, 0, activation};
}

uint64_t count_slices(const Layer &layer, const TensorInfo &input)
{
    const uint64_t kept = count_among(input, ~layer.axes);
    return layer.groups == 0 ? kept : kept / count_among(input, layer.parameter_axes) * layer.groups;
}

void check_layer(const Layer &layer, const LayerTensors &tensors, uint64_t n, const std::vector<uint64_t> &only,
                 const Expect &expect)
{
    const Slice slice(layer, tensors, n);
    const Statistics statistics = statistics_of(layer, slice);
    const Tensor &output = tensors.output;
    for (uint64_t i = 0; i < (only.empty() ? slice.size() : only.size()); ++i)
    {
        const Position position = slice.position(only.empty() ? i : only[static_cast<size_t>(i)]);
        const Expectation expected = expectation(layer, tensors, slice, statistics, position);
        expect(output, offset_at(output, position),
               {expected.value / output.scale() + output.zero(), expected.tolerance / output.scale()});
        if (tensors.sum)
            expect(*tensors.sum, offset_at(*tensors.sum, position),
                   activated(slice.value(position), Activation::NONE, 0,
                             output.info.data_type() == DataType::F64 ? DBL_EPSILON : FLT_EPSILON));
    }
}
} // namespace clfold::reference
