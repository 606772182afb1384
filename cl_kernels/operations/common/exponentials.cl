// The sum of exp(beta * x + mask), relative to a base: one of the elements, at most SLACK below the highest.
// Differences are taken before beta is applied, so large logits lose nothing. The slack keeps rising data from
// rescaling the sum, and rounding it, at every chunk.

#include "total.cl"

#define SLACK 4

typedef struct
{
    real_t value; // negated if beta is, which the host passes as its magnitude
#if PARTNER_TYPE
    real_t mask;
#endif
} level_t;

typedef struct
{
    level_t base;
    total_t total;
} state_t;

#ifdef NEGATED
#define SIGNED_VALUE(element) (-(element).value)
#else
#define SIGNED_VALUE(element) (element).value
#endif

#if PARTNER_TYPE
#define LEVEL(value, mask) ((level_t){value, mask})
#define is_live(level) (((level).value > LOWEST) & ((level).mask > LOWEST))
#define mask_gap(level, base) +((level).mask - (base).mask)
#else
#define LEVEL(value, mask) ((level_t){value})
#define is_live(level) ((level).value > LOWEST)
#define mask_gap(level, base)
#endif
#define level_of(element) LEVEL(SIGNED_VALUE(element), (element).partner)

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

INLINE real_t gap(level_t level, level_t base, const scalars_t *scalars)
{
    return as_real(scalars->parameter) * (level.value - base.value) mask_gap(level, base);
}

INLINE real_t weight(level_t level, level_t base, const scalars_t *scalars)
{
#ifdef USES_DOUBLE
    return exp(gap(level, base, scalars));
#else
    // A third of the work of exp(). The factor beta * log2(e) is in two parts, as a large exponent magnifies its
    // error; a narrow output could not show that. Both are positive, so that -inf stays -inf.
    const float beta = PARTNER_TYPE ? 1 : as_real(scalars->parameter);
    const float x = PARTNER_TYPE ? gap(level, base, scalars) : level.value - base.value;
    const float high = beta * 0x1.715472p0f, low = fma(beta, M_LOG2E_F, -high) + beta * 0x1.4ae0cp-26f;
    return power_of_two(SIZE_OF(OUTPUT_TYPE) <= 2 ? x * (high + low) : fma(x, high, x * low));
#endif
}

INLINE level_t higher(level_t a, level_t b, const scalars_t *scalars)
{
#if PARTNER_TYPE
    const bool second = (gap(b, a, scalars) > 0) | !is_live(a);
    return LEVEL(second ? b.value : a.value, second ? b.mask : a.mask);
#else
    return LEVEL(fmax(a.value, b.value), 0);
#endif
}

INLINE state_t identity(void)
{
    const state_t state = {LEVEL(0, 0), total_of(0)};
    return state;
}

// Makes room for elements up to `top`.
INLINE state_t raised(state_t state, level_t top, const scalars_t *scalars)
{
    top.value = fmin(top.value, REAL_LIMIT(MAX)); // so that an infinite element makes the sum infinite, not NaN
    if (state.total.sum == 0)
        state.base = is_live(top) ? top : state.base;
    else if (gap(top, state.base, scalars) > SLACK)
    {
        state.total = total_times(state.total, weight(state.base, top, scalars));
        state.base = top;
    }
    return state;
}

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    if (b.total.sum == 0)
        return a;
    a = raised(a, b.base, scalars);
    a.total = total_add(a.total, total_value(b.total) * weight(b.base, a.base, scalars));
    return a;
}

#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    level_t top = LEVEL(LOWEST, 0);
    EACH_PRESENT (i, chunk)
        top = higher(top, level_of(chunk->element[i]), scalars);
    state = raised(state, top, scalars);
    real_t sum = 0;
    EACH_PRESENT (i, chunk)
        sum += weight(level_of(chunk->element[i]), state.base, scalars);
    state.total = total_add(state.total, sum);
    return state;
}

// A row with an infinite logit has no softmax.
INLINE real_t finite_total(state_t state)
{
    return state.total.sum < INFINITY ? total_value(state.total) : NAN;
}
