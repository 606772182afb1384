#include "arm_compute/core/QuantizationInfo.h"

#include "src/core/Require.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace clfold
{
namespace
{
template <typename Code>
Code code_of(float value, UniformQuantizationInfo info)
{
    detail::require(info.scale > 0, "the quantization scale is ", info.scale, ", and must be positive");
    const double code = (std::isnan(value) ? 0.0 : std::round(value / info.scale)) + info.offset;
    return static_cast<Code>(
        std::clamp<double>(code, std::numeric_limits<Code>::min(), std::numeric_limits<Code>::max()));
}

float value_of(int64_t code, UniformQuantizationInfo info)
{
    return static_cast<float>(code - info.offset) * info.scale;
}
} // namespace

uint8_t quantize_qasymm8(float value, const QuantizationInfo &info)
{
    return code_of<uint8_t>(value, info.uniform());
}

int8_t quantize_qasymm8_signed(float value, const QuantizationInfo &info)
{
    return code_of<int8_t>(value, info.uniform());
}

float dequantize_qasymm8(uint8_t code, const QuantizationInfo &info)
{
    return value_of(code, info.uniform());
}

float dequantize_qasymm8_signed(int8_t code, const QuantizationInfo &info)
{
    return value_of(code, info.uniform());
}
} // namespace clfold
