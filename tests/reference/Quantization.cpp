#include "tests/reference/Quantization.h"

#include <cmath>

namespace clfold::reference
{
namespace
{
size_t offset_of(const Tensor &tensor, AxisSet axes, uint64_t n)
{
    return tensor.info.offset_first_element_in_bytes() + offset_among(tensor.info, axes, n);
}

/** 0 for a NaN. */
Real steps_in(float x, float scale)
{
    return std::isnan(x / scale) ? 0 : std::nearbyint(x / scale);
}
} // namespace

void check_quantize(const QuantizeInfo &info, const Tensor &input, const Tensor &codes, const Tensor &scales,
                    const Tensor *zero_points, uint64_t n, uint64_t step, const Expect &expect)
{
    const AxisSet axes = axis_set(info.axes, input.info);
    const size_t start = offset_of(input, ~axes, n);
    float low = 0;
    float high = 0;
    for_each_offset(input.info, axes, start, [&](size_t offset) {
        const auto x = static_cast<float>(input.stored(offset));
        low = std::isnan(x) || x < low ? x : low;
        high = std::isnan(x) || x > high ? x : high;
    });
    float scale = zero_points == nullptr   ? std::max(high, -low) / 127
                  : std::isinf(high - low) ? (high / 2 - low / 2) / 255 * 2
                                           : (high - low) / 255;
    scale = scale == 0 ? 1 : scale;
    expect(scales, offset_of(scales, ~AxisSet(), n), {scale, 0});
    const Real zero = zero_points == nullptr ? 0 : std::min<Real>(steps_in(-low, scale), 255);
    if (zero_points != nullptr)
        expect(*zero_points, offset_of(*zero_points, ~AxisSet(), n), {zero, 0});
    for (uint64_t i = 0; i < count_among(input.info, axes); i += step)
    {
        const auto x = static_cast<float>(input.stored(start + offset_among(input.info, axes, i)));
        expect(codes, offset_of(codes, ~axes, n) + offset_among(codes.info, axes, i), {steps_in(x, scale) + zero, 0});
    }
}

void check_convert(const Tensor &input, const Tensor &output, uint64_t n, const Expect &expect)
{
    const auto x = static_cast<float>(input.value(offset_of(input, ~AxisSet(), n)));
    const bool to_codes = is_data_type_quantized(output.info.data_type());
    expect(output, offset_of(output, ~AxisSet(), n),
           {to_codes ? steps_in(x, static_cast<float>(output.scale())) + output.zero() : x, 0});
}
} // namespace clfold::reference
