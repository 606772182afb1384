#include "tests/reference/Elements.h"

#include <cmath>
#include <cstring>
#include <iomanip>
#include <sstream>

namespace clfold::reference
{
namespace
{
template <typename T>
T load(const void *address)
{
    T value{};
    std::memcpy(static_cast<void *>(&value), address, sizeof(T));
    return value;
}

template <typename T>
void store(void *address, T value)
{
    std::memcpy(address, &value, sizeof(T));
}

template <typename T>
Real round_to_integer(Real value)
{
    return std::clamp<Real>(std::nearbyint(value), std::numeric_limits<T>::min(),
                            static_cast<Real>(std::numeric_limits<T>::max()));
}

Real round_to_float(Real value, int digits, int largest_exponent)
{
    if (!std::isfinite(value) || value == 0)
        return value;
    const int last_place = std::max(std::ilogb(value), 1 - largest_exponent) - digits + 1;
    const Real rounded = std::ldexp(std::nearbyint(std::ldexp(value, -last_place)), last_place);
    return std::abs(rounded) >= std::ldexp(Real{2}, largest_exponent) ? rounded * inf : rounded;
}
} // namespace

Real read_element(const void *address, DataType type)
{
    switch (type)
    {
    case DataType::U8:
    case DataType::QASYMM8:
        return load<uint8_t>(address);
    case DataType::S8:
    case DataType::QASYMM8_SIGNED:
        return load<int8_t>(address);
    case DataType::BOOL:
        return load<uint8_t>(address) != 0 ? 1 : 0;
    case DataType::U16:
        return load<uint16_t>(address);
    case DataType::S16:
    case DataType::QSYMM16:
        return load<int16_t>(address);
    case DataType::U32:
        return load<uint32_t>(address);
    case DataType::U64:
        return static_cast<Real>(load<uint64_t>(address));
    case DataType::S32:
        return load<int32_t>(address);
    case DataType::S64:
        return static_cast<Real>(load<int64_t>(address));
    case DataType::F16:
        return static_cast<float>(load<half>(address));
    case DataType::BFLOAT16:
    {
        const uint32_t bits = uint32_t{load<uint16_t>(address)} << 16U;
        return load<float>(&bits);
    }
    case DataType::F32:
        return load<float>(address);
    default:
        return load<double>(address);
    }
}

void write_element(void *address, DataType type, Real value)
{
    value = round_to_type(value, type);
    const auto single = static_cast<float>(value);
    if (type == DataType::F16)
        store(address, half(single));
    else if (type == DataType::BFLOAT16)
        store(address, static_cast<uint16_t>(load<uint32_t>(&single) >> 16U));
    else if (type == DataType::F32)
        store(address, single);
    else if (type == DataType::F64)
        store(address, static_cast<double>(value));
    else
    {
        const uint64_t whole = low_bits(value);
        std::memcpy(address, &whole, data_size_from_type(type));
    }
}

uint64_t low_bits(Real whole)
{
    return whole < 0 ? -static_cast<uint64_t>(-whole) : static_cast<uint64_t>(whole);
}

Real round_to_type(Real value, DataType type)
{
    switch (type)
    {
    case DataType::U8:
    case DataType::QASYMM8:
        return round_to_integer<uint8_t>(value);
    case DataType::S8:
    case DataType::QASYMM8_SIGNED:
        return round_to_integer<int8_t>(value);
    case DataType::BOOL:
        return round_to_integer<bool>(value);
    case DataType::U16:
        return round_to_integer<uint16_t>(value);
    case DataType::S16:
    case DataType::QSYMM16:
        return round_to_integer<int16_t>(value);
    case DataType::U32:
        return round_to_integer<uint32_t>(value);
    case DataType::U64:
        return round_to_integer<uint64_t>(value);
    case DataType::S32:
        return round_to_integer<int32_t>(value);
    case DataType::S64:
        return round_to_integer<int64_t>(value);
    case DataType::F16:
        return round_to_float(value, 11, 15);
    case DataType::BFLOAT16:
        return round_to_float(value, 8, 127);
    case DataType::F32:
        return round_to_float(value, 24, 127);
    default:
        return static_cast<double>(value);
    }
}

Real Tensor::scale() const
{
    return info.quantization_info().empty() ? 1 : info.quantization_info().uniform().scale;
}

Real Tensor::zero() const
{
    return info.quantization_info().uniform().offset;
}

AxisSet axis_set(const Coordinates &axes, const TensorInfo &input)
{
    const size_t rank = input.tensor_shape().rank();
    AxisSet set;
    for (const int axis : axes)
        set.set(static_cast<size_t>(axis < 0 ? axis + static_cast<int>(rank) : axis));
    return set.none() ? ~set : set;
}

size_t offset_among(const TensorInfo &info, AxisSet axes, uint64_t n)
{
    size_t offset = 0;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (axes[d] && n > 0)
            offset += std::exchange(n, n / info.dimension(d)) % info.dimension(d) * info.strides_in_bytes()[d];
    return offset;
}

uint64_t count_among(const TensorInfo &info, AxisSet axes)
{
    uint64_t count = 1;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        count *= axes[d] ? info.dimension(d) : 1;
    return count;
}

void Verdict::compare(const Tensor &output, size_t offset, Expectation expected)
{
    // A tie goes to the even number of steps from the zero point, not to the even code.
    const auto rounded = [&](Real x) {
        const DataType type = output.info.data_type();
        return round_to_type(is_data_type_quantized(type) ? std::nearbyint(x - output.zero()) + output.zero() : x,
                             type);
    };
    if (std::isnan(expected.value) && is_data_type_quantized(output.info.data_type())) // which has no NaN
        expected = {output.zero(), 0};
    const Real got = output.stored(offset);
    const Real slack = std::isfinite(expected.value) ? expected.tolerance : 0;
    const Real low = rounded(expected.value - slack);
    const Real high = rounded(expected.value + slack);
    const Real nearest = rounded(expected.value);
    ++checked;
    if (std::isfinite(got) && std::isfinite(nearest))
        max_error = std::max(max_error, static_cast<double>(std::abs(got - nearest) / (1 + std::abs(nearest))));
    if ((std::isnan(expected.value) ? std::isnan(got) : low <= got && got <= high) || wrong++ > 0)
        return;
    std::ostringstream words;
    words << std::setprecision(19) << "at byte " << offset << " of the output: got " << got << ", expected "
          << expected.value << " (" << low << " to " << high << ")";
    first_mismatch = words.str();
}
} // namespace clfold::reference
