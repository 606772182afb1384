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
    QuantizationInfo() = default;
    QuantizationInfo(float scale, int32_t offset = 0) : _uniform{scale, offset} {}

    UniformQuantizationInfo uniform() const { return _uniform; }
    bool empty() const { return *this == QuantizationInfo(); }

    friend bool operator==(const QuantizationInfo &a, const QuantizationInfo &b)
    {
        return a._uniform.scale == b._uniform.scale && a._uniform.offset == b._uniform.offset;
    }
    friend bool operator!=(const QuantizationInfo &a, const QuantizationInfo &b) { return !(a == b); }

private:
    UniformQuantizationInfo _uniform;
};
} // namespace clfold
