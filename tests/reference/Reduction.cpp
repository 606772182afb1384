#include "tests/reference/Reduction.h"

#include <cfloat>
#include <cmath>
#include <complex>

namespace clfold::reference
{
namespace
{
using Op = ReductionOperation;

/** The elements of one output, as code - zero if they are quantized. */
struct Slice
{
    const ReduceInfo &info;
    const Tensor &input;
    AxisSet axes;
    size_t start;
    /** Whether the result is promised in double precision. */
    bool precise;
    /** Whether both channels of a complex element go into the one result. */
    bool pooled;

    Real accuracy() const { return precise ? 1e-13L : 1e-5L; }

    template <typename Visit>
    void each(Visit visit) const
    {
        uint64_t index = 0;
        const Real zero = input.zero();
        const size_t part = data_size_from_type(input.info.data_type());
        const auto take = [&](size_t offset) {
            Real x = input.stored(offset) - zero;
            if (pooled && info.op == Op::ARG_IDX_ABS_MAX) // whose sum the device rounds
                x = round_to_type(std::abs(x) + std::abs(input.stored(offset + part)), input.info.data_type());
            else if (const Real other = pooled ? input.stored(offset + part) : not_a_number;
                     pooled && (!std::isnan(other) || info.nan == NanPolicy::PROPAGATE))
                visit(other, index);
            if (!std::isnan(x) || info.nan == NanPolicy::PROPAGATE)
                visit(x, index);
            ++index;
        };
        for_each_offset(input.info, axes, start, take);
    }
};

struct Sums
{
    Total values;
    Real magnitudes = 0;
    Total squares;
    Real count = 0;
};

Sums sums_of(const Slice &slice)
{
    Sums sums;
    uint64_t count = 0;
    const Op op = slice.info.op;
    // Only what the operation needs: `clfold bench` comes here with slices of a billion elements.
    if (op == Op::SUM_SQUARE || op == Op::L2)
        slice.each([&](Real x, uint64_t) { sums.squares += x * x; });
    else
        slice.each([&](Real x, uint64_t) { sums.values += x, sums.magnitudes += std::abs(x), ++count; });
    sums.count = static_cast<Real>(count);
    return sums;
}

/** The extreme element and its index; NaN and 0 if there is none. */
std::pair<Real, uint64_t> extreme_of(const Slice &slice)
{
    const Op op = slice.info.op;
    const bool largest = op != Op::MIN && op != Op::ARG_IDX_MIN;
    std::pair<Real, uint64_t> best{not_a_number, 0};
    bool found = false;
    const auto consider = [&](Real x, uint64_t index) {
        x = op == Op::ABS_MAX || op == Op::ARG_IDX_ABS_MAX ? std::abs(x) : x;
        const bool better = largest ? x > best.first : x < best.first;
        const bool later_tie = x == best.first && slice.info.tie == TiePolicy::LAST;
        if (!found || better || later_tie || (std::isnan(x) && !std::isnan(best.first)))
            best = {x, index};
        found = true;
    };
    slice.each(consider);
    return best;
}

Expectation product_of(const Slice &slice)
{
    Real fraction = 1;
    int64_t exponent = 0;
    Real count = 0;
    const auto multiply = [&](Real x, uint64_t) {
        int shift = 0;
        fraction = std::frexp(fraction * x * slice.input.scale(), &shift);
        exponent += shift;
        ++count;
    };
    slice.each(multiply);
    const Real product = std::ldexp(fraction, static_cast<int>(std::clamp<int64_t>(exponent, -9999, 9999)));
    return {product, std::abs(product) * count * (slice.precise ? DBL_EPSILON : FLT_EPSILON)};
}

/** Truncated towards zero. It keeps a quotient and a remainder, as the sum may fit no type. */
Real integer_mean(const Slice &slice)
{
    const auto divisor =
        static_cast<Real>(slice.info.divisor != 0 ? slice.info.divisor : count_among(slice.input.info, slice.axes));
    Real quotient = 0;
    Real rest = 0;
    const auto take = [&](Real x, uint64_t) {
        const Real over = std::fmod(x, divisor);
        quotient += (x - over) / divisor;
        rest += over;
    };
    slice.each(take);
    quotient += std::floor(rest / divisor);
    return quotient < 0 && std::fmod(rest, divisor) != 0 ? quotient + 1 : quotient;
}

/** In 64-bit integers that wrap, as an output of 32 bits does too. */
Real integer_result(const Slice &slice, DataType output)
{
    const Op op = slice.info.op;
    if (op == Op::MEAN_SUM)
        return integer_mean(slice);
    uint64_t result = op == Op::PROD ? 1 : 0;
    const auto take = [&](Real x, uint64_t) {
        const uint64_t bits = low_bits(x);
        result = op == Op::PROD ? result * bits
                                : result + (op == Op::SUM_SQUARE    ? bits * bits
                                            : op == Op::L1 && x < 0 ? -bits
                                                                    : bits);
    };
    slice.each(take);
    return read_element(&result, data_size_from_type(output) >= 4 ? output : DataType::S64);
}

bool is_extreme(Op op)
{
    return op == Op::MIN || op == Op::MAX || op == Op::ABS_MAX;
}

bool is_linear(Op op)
{
    return op == Op::SUM || op == Op::MEAN_SUM || op == Op::L1 || is_extreme(op);
}

Expectation log_sum_exp_of(const Slice &slice)
{
    const Real scale = slice.input.scale();
    Real top = -inf;
    slice.each([&](Real x, uint64_t) { top = std::max(top, x * scale); });
    top = std::isfinite(top) ? top : 0;
    Total total;
    slice.each([&](Real x, uint64_t) { total += std::exp(static_cast<double>(x * scale - top)); });
    const Real result = top + std::log(Real{total});
    return {result, (1 + std::abs(result)) * slice.accuracy()};
}

Expectation variance_of(const Slice &slice, const Sums &sums)
{
    const Real mean = sums.values / sums.count;
    Total deviations; // which would be 0, if the mean had not been rounded
    Total squares;
    slice.each([&](Real x, uint64_t) { deviations += x - mean, squares += (x - mean) * (x - mean); });
    const Real variance = (squares - deviations * deviations / sums.count) / sums.count;
    const Real epsilon = !is_data_type_float(slice.input.info.data_type()) ? 0
                         : slice.precise                                   ? DBL_EPSILON
                                                                           : FLT_EPSILON;
    const Real from_mean = 2 * epsilon * std::abs(mean) * std::sqrt(variance);
    const Real unit =
        slice.input.scale() * slice.input.scale() * sums.count / std::max<Real>(sums.count - slice.info.correction, 0);
    return {variance * unit, (variance * slice.accuracy() + from_mean) * unit};
}

/** Linear operations leave the input's scale out, so that exact ones stay exact. */
Expectation real_result(const Slice &slice)
{
    const Op op = slice.info.op;
    if (is_extreme(op) && count_among(slice.input.info, slice.axes) == 0)
    {
        const Real limit = round_to_type(op == Op::MIN ? inf : -inf, slice.input.info.data_type());
        return {op == Op::ABS_MAX ? 0 : limit - slice.input.zero(), 0};
    }
    if (is_extreme(op))
        return {extreme_of(slice).first, 0};
    if (op == Op::LOG_SUM_EXP)
        return log_sum_exp_of(slice);
    if (op == Op::PROD)
        return product_of(slice);

    const Sums sums = sums_of(slice);
    const Real scale = slice.input.scale();
    if (op == Op::SUM_SQUARE)
        return {sums.squares * scale * scale, sums.squares * scale * scale * slice.accuracy()};
    if (op == Op::L2)
        return {std::sqrt(sums.squares) * scale, std::sqrt(sums.squares) * scale * slice.accuracy()};
    if (op == Op::VARIANCE)
        return variance_of(slice, sums);
    if (const Real logarithm = std::log(sums.values * scale); op == Op::LOG_SUM)
        return {logarithm, (1 + std::abs(logarithm)) * slice.accuracy()};
    const Real divisor = op != Op::MEAN_SUM ? 1 : slice.info.divisor != 0 ? slice.info.divisor : sums.count;
    const bool exact = !is_data_type_float(slice.input.info.data_type()) && slice.input.info.element_size() < 8;
    return {(op == Op::L1 ? sums.magnitudes : sums.values) / divisor,
            exact ? 0 : sums.magnitudes / divisor * slice.accuracy()};
}

Expectation expectation(const Slice &slice, const Tensor &output)
{
    const Op op = slice.info.op;
    const DataType type = output.info.data_type();
    if (op == Op::ARG_IDX_MAX || op == Op::ARG_IDX_MIN || op == Op::ARG_IDX_ABS_MAX)
        return {static_cast<Real>(extreme_of(slice).second), 0};
    if (!is_data_type_float(type) && !is_data_type_quantized(type))
        return is_extreme(op) ? real_result(slice) : Expectation{integer_result(slice, type), 0};

    Expectation expected = real_result(slice);
    const Real factor = (is_linear(op) ? slice.input.scale() : 1) / output.scale();
    expected = {expected.value * factor, expected.tolerance * factor};
    const bool same_codes = is_data_type_quantized(type) && is_linear(op) && factor == 1;
    if (!is_data_type_float(slice.input.info.data_type()) && !same_codes) // a few roundings on the way from an integer
        expected.tolerance += std::abs(expected.value) * 4 * (slice.precise ? DBL_EPSILON : FLT_EPSILON);
    if (expected.tolerance > 0)
        expected.tolerance += slice.precise ? DBL_MIN : FLT_MIN;
    return {expected.value + output.zero(), expected.tolerance};
}
} // namespace

void check_reduction(const ReduceInfo &info, const Tensor &input, const Tensor &output, uint64_t n,
                     const Expect &expect)
{
    const bool none = info.noop_with_empty_axes && info.axes.num_dimensions() == 0;
    const AxisSet axes = none ? AxisSet() : axis_set(info.axes, input.info);
    const size_t start = input.info.offset_first_element_in_bytes() + offset_among(input.info, ~axes, n);
    const size_t place = output.info.offset_first_element_in_bytes() + offset_among(output.info, ~AxisSet(), n);
    const bool precise = input.info.data_type() == DataType::F64 || output.info.data_type() == DataType::F64;
    for (size_t channel = 0; channel < output.info.num_channels(); ++channel)
    {
        const Slice slice{info,    input,
                          axes,    start + channel * data_size_from_type(input.info.data_type()),
                          precise, input.info.num_channels() > output.info.num_channels()};
        expect(output, place + channel * data_size_from_type(output.info.data_type()), expectation(slice, output));
    }
}

void check_reduction(ReduceInfo info, const Tensor &input, const Tensor &first, const std::optional<Tensor> &second,
                     uint64_t n, const Expect &expect)
{
    if (second)
    {
        const Op pair = info.op;
        info.op = pair == Op::MIN_MAX          ? Op::MAX
                  : pair == Op::MIN_WITH_INDEX ? Op::ARG_IDX_MIN
                  : pair == Op::MAX_WITH_INDEX ? Op::ARG_IDX_MAX
                                               : Op::VARIANCE;
        check_reduction(info, input, *second, n, expect);
        info.op = pair == Op::MAX_WITH_INDEX ? Op::MAX : pair == Op::MEAN_VARIANCE ? Op::MEAN_SUM : Op::MIN;
    }
    check_reduction(info, input, first, n, expect);
}

void check_dot(const Coordinates &axes, bool conjugate, const Tensor &x, Tensor y, const Tensor &output, uint64_t n,
               const Expect &expect)
{
    Strides repeating;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        repeating.set(d, y.info.dimension(d) > 1 ? y.info.strides_in_bytes()[d] : 0);
    y.info.init(x.info.tensor_shape(), y.info.num_channels(), y.info.data_type(), repeating,
                y.info.offset_first_element_in_bytes(), 0);
    const AxisSet along = axis_set(axes, x.info);
    const auto element = [&](const Tensor &tensor, uint64_t i) {
        const TensorInfo &info = tensor.info;
        const size_t offset =
            info.offset_first_element_in_bytes() + offset_among(info, ~along, n) + offset_among(info, along, i);
        return std::complex<Real>(tensor.stored(offset),
                                  info.num_channels() == 2 ? tensor.stored(offset + info.element_size() / 2) : 0);
    };
    Total real;
    Total imaginary;
    Real magnitudes = 0;
    for (uint64_t i = 0, count = count_among(x.info, along); i < count; ++i)
    {
        const std::complex<Real> product = (conjugate ? std::conj(element(x, i)) : element(x, i)) * element(y, i);
        real += product.real();
        imaginary += product.imag();
        magnitudes += std::abs(product.real()) + std::abs(product.imag());
    }
    const Real tolerance = magnitudes * (x.info.data_type() == DataType::F64 ? 1e-13L : 1e-5L);
    const size_t place = output.info.offset_first_element_in_bytes() + offset_among(output.info, ~AxisSet(), n);
    expect(output, place, {real, tolerance});
    if (output.info.num_channels() == 2)
        expect(output, place + output.info.element_size() / 2, {imaginary, tolerance});
}
} // namespace clfold::reference
