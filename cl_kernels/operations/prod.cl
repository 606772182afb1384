#ifdef INTEGER
typedef sum_t state_t;
#define identity() 1
#define lift(x, index) (sum_t)(x)
#define combine(a, b) ((a) * (b))
#define finish(state, count) as_result(state)
#else
// fraction * 2^exponent, which neither overflows nor underflows on the way.
typedef struct
{
    real_t fraction;
    long exponent;
} state_t;

INLINE state_t normalized(real_t fraction, long exponent)
{
    int shift;
    const real_t rest = frexp(fraction, &shift);
    const state_t state = {rest, exponent + shift};
    return state;
}

INLINE state_t identity(void)
{
    const state_t state = {1, 0};
    return state;
}

INLINE state_t combine(state_t a, state_t b)
{
    return normalized(a.fraction * b.fraction, a.exponent + b.exponent);
}

// Fractions are at least 1/2, so a chunk of them cannot underflow.
#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk)
{
    int exponents = 0;
    EACH_PRESENT (i, chunk)
    {
        int exponent;
        state.fraction *= frexp(chunk->value[i], &exponent);
        exponents += exponent;
    }
    return normalized(state.fraction, state.exponent + exponents);
}

INLINE result_t finish(state_t state, index_t count)
{
    const long beyond_any_type = 4096;
    return ldexp(state.fraction, (int)clamp(state.exponent, -beyond_any_type, beyond_any_type));
}
#endif
