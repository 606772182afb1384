#ifdef INTEGER
typedef sum_t state_t;
#define identity() 1
#define lift(element) (sum_t)(element).value
#define combine(a, b, scalars) ((a) * (b))
#define finish(state, count) as_result(state)
#else
#include "common/powers.cl"

// fraction * 2^exponent, which neither overflows nor underflows on the way.
typedef struct
{
    real_t fraction; // from 1 to 2 in magnitude, unless it is 0, infinite or NaN
    long exponent;
} state_t;

INLINE bool is_ordinary(real_t x)
{
    return (fabs(x) >= REAL_LIMIT(MIN)) & (fabs(x) < INFINITY);
}

INLINE state_t normalized(real_t x, long exponent)
{
    const real_bits_t shift = is_ordinary(x) ? exponent_bits(x) - ONE_BITS : 0;
    const state_t state = {as_real(bits_of(x) - shift), exponent + (shift >> FRACTION_BITS)};
    return state;
}

INLINE state_t identity(void)
{
    const state_t state = {1, 0};
    return state;
}

INLINE state_t lift(element_t element)
{
    const bool tiny = fabs(element.value) < REAL_LIMIT(MIN);
    return normalized(tiny ? element.value * 0x1p64f : element.value, tiny ? -64 : 0);
}

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    return normalized(a.fraction * b.fraction, a.exponent + b.exponent);
}

// Plain multiplication serves unless it leaves the normal numbers, or once the product is 0, infinite or NaN.
#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    real_t product = state.fraction, smallest = 1;
    EACH_PRESENT (i, chunk)
    {
        product *= chunk->element[i].value;
        smallest = fmin(smallest, fabs(product));
    }
    if ((is_ordinary(product) & (smallest >= REAL_LIMIT(MIN))) | !is_ordinary(state.fraction))
        return normalized(product, state.exponent);
    EACH_PRESENT (i, chunk)
    {
        const state_t factor = lift(chunk->element[i]);
        state.fraction *= factor.fraction;
        state.exponent += factor.exponent;
    }
    return normalized(state.fraction, state.exponent);
}

INLINE result_t finish(state_t state, index_t count)
{
    const long beyond_any_type = 4096;
    return ldexp(state.fraction, (int)clamp(state.exponent, -beyond_any_type, beyond_any_type));
}
#endif
