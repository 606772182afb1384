#pragma once

#include "arm_compute/core/Api.h"

#include <cstdint>

#if !defined(HALF_HALF_HPP) && __has_include(<half/half.hpp>)
#include <half/half.hpp>
#endif

namespace clfold
{
/** An F16 value on the host. It is stored in 16 bits, to nearest even, and computed with as a float. */
class CLFOLD_API StoredHalf
{
public:
    StoredHalf() = default;
    StoredHalf(float value);
    operator float() const;

private:
    uint16_t _bits = 0;
};

/** As in ACL, it is the half library's type, if the app has that library. */
#ifdef HALF_HALF_HPP
using half = half_float::half;
#else
using half = StoredHalf;
#endif
} // namespace clfold
