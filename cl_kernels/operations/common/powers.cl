// Powers of two and exact products. frexp() and ldexp() are slow calls on some drivers, and so, unless QUICK_MATH, are
// exp2() and fma(): Mesa works the first out in software, and on an Adreno the second.

#include "../../engine/chunk.cl"

#define FRACTION_BITS (REAL_LIMIT(MANT_DIG) - 1)
#define ONE_BITS bits_of((real_t)1)

INLINE real_bits_t exponent_bits(real_t x)
{
    return bits_of(x) & bits_of((real_t)INFINITY);
}

// 2^-floor(log2(x)), kept among the normal numbers.
INLINE real_t inverse_power(real_t x)
{
    return as_real(max(2 * ONE_BITS - exponent_bits(x), bits_of(REAL_LIMIT(MIN))));
}

#if QUICK_MATH || USES_DOUBLE
#define rounded_product(a, b) fma(a, b, (real_t)0)
#define product_plus(a, b, short_b, c) fma(a, b, c)
#define fused(a, b, short_b, c) fma(a, b, c)
#else
// About a * b, in a form that no compiler fuses into a later sum.
#define rounded_product(a, b) as_float(as_uint((a) * (b)) & ~1u)

// a * b + c, where c all but cancels the product, which must not be rounded first. Halves of 12 bits multiply exactly.
// A `short_b` has no lower half.
INLINE float product_plus(float a, float b, bool short_b, float c)
{
    const float a_high = as_float(as_uint(a) & ~0xfffu), a_low = a - a_high;
    const float b_high = short_b ? b : as_float(as_uint(b) & ~0xfffu), b_low = b - b_high;
    const float most = mad(a_low, b_high, mad(a_high, b_high, c));
    return short_b ? most : mad(a_low, b_low, mad(a_high, b_low, most));
}

// The same for any c, all but as if it were rounded once. It is NaN if the product is not finite.
INLINE float fused(float a, float b, bool short_b, float c)
{
    const float product = rounded_product(a, b);
    return (product + c) + product_plus(a, b, short_b, -product);
}
#endif

#if AMPERE && !USES_DOUBLE
#define logarithm quick_log
#else
#define logarithm log
#endif

#if QUICK_MATH
#define power_of_two(a, b, c) exp2(fma(a, b, c))
#define power_of_two_near(a, b, tiny) exp2(fma(a, b, tiny))
#else
// 2^(whole + x), where `shifted` is whole + ROUNDER and x is at most a half in size. It is 0 below the smallest
// normal number, and whole must be under 128. The minimax fits are within 1e-7 and, for outputs of up to 11 bits, 3e-6.
#define ROUNDER (WHOLE_ORIGIN + 127)
INLINE float assembled_power(float shifted, float x)
{
    float power;
    if (SIZE_OF(OUTPUT_TYPE) == 1 || (OUTPUT_TYPE == F16 && !ACTIVATION))
        power = (((0.009582853f * x + 0.055906426f) * x + 0.24024099f) * x + 0.6931242f) * x + 1;
    else
        power = ((((0.0013264727f * x + 0.009671513f) * x + 0.055507336f) * x + 0.24022242f) * x + 0.693147f) * x + 1;
    return shifted < ROUNDER - 126 ? 0 : power * as_float(as_uint(shifted) << 23);
}

// 2^(a * b + c).
INLINE float power_of_two(float a, float b, float c)
{
    const float shifted = mad(a, b, c) + ROUNDER;
    return assembled_power(shifted, mad(a, b, ROUNDER - shifted) + c);
}

// The same, where c is so tiny beside the product that it does not move its whole part.
INLINE float power_of_two_near(float a, float b, float tiny)
{
    const float shifted = mad(a, b, ROUNDER);
    return assembled_power(shifted, mad(a, b, ROUNDER - shifted) + tiny);
}
#endif
