// Powers of two, straight from the bits: frexp() is a slow call on some drivers.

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
