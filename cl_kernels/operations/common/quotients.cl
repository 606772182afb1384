// F32 divisions that are correctly rounded, which OpenCL's are not.

#include "powers.cl"

#if USES_DOUBLE
#define divided_by_small(x, divisor) (float)((double)(x) / (divisor))
#define steps_in(x, scale, few) (float)((double)(float)(x) / (scale))
#else
// No quotient by an odd number below 256 is near enough to a tie for the last step's error to matter.
INLINE float divided_by_small(float x, float divisor)
{
    const bool lifts = x < 0x1p-60f && x > 0x1p-118f; // whose quotient is normal, but not its rest
    const float lifted = lifts ? x * 0x1p60f : x, rough = rounded_product(lifted, 1 / divisor);
    const float quotient = rough + product_plus(rough, -divisor, true, lifted) * (1 / divisor);
    return lifts ? quotient * 0x1p-60f : x < INFINITY ? quotient : x;
}

// A number that rounds to the same whole one as x / scale does, if that is below 2^21, or 2^11 if they are `few`.
// Only a quotient that F32 rounds to a half is in doubt, and the exact rest from the nearest half tells.
INLINE float steps_in(float x, float scale, bool few)
{
    const float lift = INPUT_TYPE == F16 && few ? 1 : inverse_power(scale); // so that no rest is subnormal
    const float unit = scale * lift, inverse = 1 / unit, to_halves = 0x1.8p22f;
    const float lifted = few ? x * lift : x != x ? 0 : clamp(x * lift, -0x1p21f * unit, 0x1p21f * unit);
    const float nearest = mad(lifted, inverse, to_halves) - to_halves;
    const float rest = product_plus(-unit, nearest, few, lifted);
    const float half_ulp = as_float(exponent_bits(nearest)) * (unit * 0x1p-24f);
    return fabs(rest) <= half_ulp ? nearest : mad(rest, 1.5f * inverse, nearest);
}
#endif
