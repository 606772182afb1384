#include "arm_compute/core/Half.h"

#include <algorithm>
#include <cmath>

namespace clfold
{
namespace
{
constexpr int fraction_bits = 10;
constexpr int least_exponent = -14;
constexpr unsigned infinity = 0x7c00;
constexpr unsigned sign = 0x8000;
} // namespace

StoredHalf::StoredHalf(float value)
{
    unsigned magnitude = std::isnan(value) ? infinity | 0x200U : infinity;
    if (std::abs(value) < 65520)
    {
        // The leading bit, and any carry from the rounding, go into the exponent's field.
        const int exponent = std::max(std::ilogb(value), least_exponent);
        magnitude = static_cast<unsigned>(std::lrint(std::ldexp(std::abs(value), fraction_bits - exponent)) +
                                          ((exponent - least_exponent) << fraction_bits));
    }
    _bits = static_cast<uint16_t>(magnitude | (std::signbit(value) ? sign : 0));
}

StoredHalf::operator float() const
{
    const unsigned bits = _bits & ~sign;
    const int above_least = std::max(static_cast<int>(bits >> fraction_bits) - 1, 0);
    const auto steps = static_cast<float>(static_cast<int>(bits) - (above_least << fraction_bits));
    const float magnitude = bits > infinity    ? NAN
                            : bits == infinity ? INFINITY
                                               : std::ldexp(steps, least_exponent + above_least - fraction_bits);
    return (_bits & sign) != 0 ? -magnitude : magnitude;
}
} // namespace clfold
