#pragma once

#include "arm_compute/core/Api.h"

#include <cstdint>
#include <vector>

namespace clfold
{
/** A code stands for (code - offset) * scale. */
struct UniformQuantizationInfo
{
    constexpr UniformQuantizationInfo() = default;
    constexpr UniformQuantizationInfo(float of_step, int32_t of_zero) : scale(of_step), offset(of_zero) {}

    float scale = 0.0F;
    int32_t offset = 0;
};

/** The quantization of a whole tensor. */
class QuantizationInfo
{
public:
    /** None: an input's codes stand for themselves, and an output takes the usual one. */
    QuantizationInfo() = default;
    /** The scale must be positive and finite. */
    QuantizationInfo(float scale, int32_t offset = 0) : _uniform{scale, offset}, _given(true) {}
    QuantizationInfo(UniformQuantizationInfo uniform) : _uniform(uniform), _given(true) {}

    UniformQuantizationInfo uniform() const { return _uniform; }
    /** Each has one value, or none if this is empty. */
    std::vector<float> scale() const { return std::vector<float>(_given ? 1 : 0, _uniform.scale); }
    std::vector<int32_t> offset() const { return std::vector<int32_t>(_given ? 1 : 0, _uniform.offset); }
    bool empty() const { return !_given; }

    friend bool operator==(const QuantizationInfo &a, const QuantizationInfo &b)
    {
        return a._given == b._given && a._uniform.scale == b._uniform.scale && a._uniform.offset == b._uniform.offset;
    }
    friend bool operator!=(const QuantizationInfo &a, const QuantizationInfo &b) { return !(a == b); }

private:
    UniformQuantizationInfo _uniform;
    bool _given = false;
};

/** On the host. As in ACL, halves round away from zero, though the device's go to even. They saturate. */
CLFOLD_API uint8_t quantize_qasymm8(float value, const QuantizationInfo &info);
CLFOLD_API int8_t quantize_qasymm8_signed(float value, const QuantizationInfo &info);
CLFOLD_API float dequantize_qasymm8(uint8_t code, const QuantizationInfo &info);
CLFOLD_API float dequantize_qasymm8_signed(int8_t code, const QuantizationInfo &info);
} // namespace clfold
