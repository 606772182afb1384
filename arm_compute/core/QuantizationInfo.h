#pragma once

#include "arm_compute/core/Api.h"

#include <cstdint>

namespace clfold
{
/** A code stands for (code - offset) * scale. */
struct UniformQuantizationInfo
{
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

    UniformQuantizationInfo uniform() const { return _uniform; }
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
} // namespace clfold
