#include "tests/reference/Pooling.h"

#include <cfloat>
#include <cmath>

namespace clfold::reference
{
namespace
{
struct Along
{
    size_t dimension;
    int64_t window, stride, before, after, dilation;
};

std::vector<Along> axes_of(const PoolInfo &info, const TensorShape &input)
{
    std::vector<Along> axes;
    for (size_t n = 0; n < info.axes.num_dimensions(); ++n)
    {
        const auto number = [&](const Dimensions<size_t> &list, int64_t usual) {
            return list.num_dimensions() > 0 ? static_cast<int64_t>(list[n]) : usual;
        };
        const int axis = info.axes[n] + (info.axes[n] < 0 ? static_cast<int>(input.rank()) : 0);
        axes.push_back({static_cast<size_t>(axis), number(info.window, 1), number(info.stride, 1),
                        number(info.pad_before, 0), number(info.pad_after, 0), number(info.dilation, 1)});
    }
    return axes;
}

/** What a window holds, in codes less their zero. */
struct Contents
{
    Real sum = 0;
    Real magnitudes = 0;
    Real squares = 0;
    Real largest = -inf;
    Real counted = 0;
    std::optional<Coordinates> best;

    void add(Real x, const Coordinates &position)
    {
        sum += x;
        magnitudes += std::abs(x);
        squares += x * x;
        if (best && (std::isnan(largest) || x <= largest))
            return;
        best = position;
        largest = x;
    }
};

Contents contents_of(const PoolInfo &info, const Tensor &input, const Coordinates &output)
{
    const std::vector<Along> axes = axes_of(info, input.info.tensor_shape());
    int64_t taps = 1;
    for (const Along &axis : axes)
        taps *= axis.window;
    Contents contents;
    for (int64_t tap = 0; tap < taps; ++tap)
    {
        Coordinates position = output;
        bool inside = true;
        bool overhangs = false;
        int64_t rest = tap;
        for (const auto &[d, window, stride, before, after, dilation] : axes)
        {
            const auto length = static_cast<int64_t>(input.info.dimension(d));
            const int64_t at = output[d] * stride - before + std::exchange(rest, rest / window) % window * dilation;
            inside = inside && at >= 0 && at < length;
            overhangs = overhangs || at >= length + after;
            position[d] = static_cast<int>(at);
        }
        contents.counted += inside || (info.count_padding && !overhangs) ? 1 : 0;
        if (inside)
            contents.add(input.stored(input.info.offset_element_in_bytes(position)) - input.zero(), position);
    }
    return contents;
}
} // namespace

TensorShape pooled_shape(const PoolInfo &info, TensorShape input, bool keeps_last_window)
{
    for (const auto &[d, window, stride, before, after, dilation] : axes_of(info, input))
    {
        const auto length = static_cast<int64_t>(input[d]);
        const Real steps =
            static_cast<Real>(before + length + after - (window - 1) * dilation - 1) / static_cast<Real>(stride);
        auto windows = static_cast<int64_t>(info.ceil ? std::ceil(steps) : std::floor(steps)) + 1;
        while (!keeps_last_window && (windows - 1) * stride >= before + length)
            --windows;
        input.set(d, static_cast<size_t>(std::max<int64_t>(windows, 0)), false);
    }
    return input;
}

std::optional<Coordinates> check_pool(const PoolInfo &info, const Tensor &input, const Tensor &output, uint64_t n,
                                      const Expect &expect)
{
    Coordinates position;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        position.set(d, static_cast<int>(std::exchange(n, n / output.info.dimension(d)) % output.info.dimension(d)));
    const Contents contents = contents_of(info, input, position);
    const DataType from = input.info.data_type();
    const DataType to = output.info.data_type();
    const Real count = std::max<Real>(contents.counted, 1);
    const Real accuracy = from == DataType::F64 ? 1e-13L : 1e-5L;
    const Real root = std::sqrt(contents.squares / count);
    Expectation expected{contents.best ? contents.largest : round_to_type(-inf, from) - input.zero(), 0};
    if (info.type == PoolingType::L2)
        expected = {root, root * accuracy};
    else if (info.type == PoolingType::AVG && !is_data_type_float(to) && !is_data_type_quantized(to))
        expected = {std::trunc(contents.sum / count), 0};
    else if (info.type == PoolingType::AVG)
        expected = {contents.sum / count, is_data_type_float(from) ? contents.magnitudes / count * accuracy : 0};

    const Real factor = input.scale() / output.scale();
    if (!is_data_type_float(from) &&
        (is_data_type_float(to) || factor != 1)) // a few roundings on the way from an integer
        expected.tolerance += std::abs(expected.value) * 4 * FLT_EPSILON;
    expect(output, output.info.offset_element_in_bytes(position),
           {expected.value * factor + output.zero(), expected.tolerance * factor});
    return contents.best;
}
} // namespace clfold::reference
