#include "common/powers.cl"

#if EXACT
typedef sum_t state_t;
#define clear(state) (*(state) = 1)
#define combine(state, other, scalars) (*(state) *= *(other))
#define finish(state, count, scalars) (*(state))

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    EACH_PRESENT (i, chunk)
        *state *= (sum_t)chunk->value[i];
}
#else
// No product of integers shrinks, but to 0. So codes are taken IN_STEPS, and their scale's exponent comes last.
#define IN_STEPS
#define MAY_SHRINK (INPUT_TYPE & FLOATING)

// fraction * 2^exponent, which neither overflows nor underflows on the way.
typedef struct
{
    real_t fraction; // from 1 to 2 in magnitude, unless it is 0, infinite or NaN
#if !USES_DOUBLE
    uint filler;     // see count_t
#endif
    long exponent;
} state_t;

INLINE void clear(state_t *state)
{
    state->fraction = 1;
    state->exponent = 0;
}

INLINE bool is_ordinary(real_t x)
{
    return (fabs(x) >= REAL_LIMIT(MIN)) & (fabs(x) < INFINITY);
}

// Returns x's fraction, and adds its exponent to `exponent`.
INLINE real_t fraction_of(real_t x, int *exponent)
{
    const real_bits_t shift = is_ordinary(x) ? exponent_bits(x) - ONE_BITS : 0;
    *exponent += shift >> FRACTION_BITS;
    return as_real(bits_of(x) - shift);
}

// The same for a subnormal number too.
INLINE real_t any_fraction(real_t x, int *exponent)
{
    const bool tiny = fabs(x) < REAL_LIMIT(MIN);
    *exponent -= tiny ? 64 : 0;
    return fraction_of(tiny ? x * 0x1p64f : x, exponent);
}

// Plain multiplication serves unless it leaves the normal numbers, or once the product is 0, infinite or NaN.
INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    int exponent = 0, unused = 0;
    real_t scales = 1;
    EACH_PRESENT (i, chunk)
        scales *= INPUT_TYPE & QUANTIZED ? any_fraction(scalars->input_scale, &unused) : 1;
    const real_t start = state->fraction * scales;
    real_t product = start, smallest = 1;
    EACH_PRESENT (i, chunk)
    {
        product *= chunk->value[i];
        smallest = fmin(smallest, fabs(product));
    }
    if (MAY_SHRINK ? !(is_ordinary(product) & (smallest >= REAL_LIMIT(MIN))) & is_ordinary(start)
                   : !(fabs(product) < INFINITY))
    {
        product = start;
        EACH_PRESENT (i, chunk)
            product *= any_fraction(chunk->value[i], &exponent);
    }
    state->fraction = fraction_of(product, &exponent);
    state->exponent += exponent;
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    int exponent = 0;
    state->fraction = fraction_of(state->fraction * other->fraction, &exponent);
    state->exponent += other->exponent + exponent;
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    const long beyond_any_type = 4096;
    int of_scale = 0;
    if (INPUT_TYPE & QUANTIZED)
        any_fraction(scalars->input_scale, &of_scale);
    return ldexp(state->fraction,
                 (int)clamp(state->exponent + (long)count * of_scale, -beyond_any_type, beyond_any_type));
}
#endif
