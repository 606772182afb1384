// Powers of two without frexp() or ldexp(), which are slow calls on some drivers.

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

#ifdef IN_LOOPS
// A CPU driver's exp2() is a call, which stops the vectoriser. This is within 2 ulp, down to the smallest normal
// number.
INLINE float power_of_two(float x)
{
    const float rounder = 0x1.8p23f, shifted = x + rounder, rest = x - (shifted - rounder);
    const float terms[] = {0.00015370705f, 0.0013399848f, 0.009618374f, 0.05550329f, 0.24022648f, 0.6931472f, 1};
    float power = terms[0];
    UNROLLED (i, 6)
        power = power * rest + terms[i + 1];
    power = as_float(as_uint(power) + (as_uint(shifted) << 23));
    return x < -126 ? 0 : x < 128 ? power : x + INFINITY;
}
#else
#define power_of_two exp2
#endif
