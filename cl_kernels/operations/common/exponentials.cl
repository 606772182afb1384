// The sum of exp(beta * x + mask), relative to a base: one of the elements, at most SLACK below the highest.
// Nothing is rounded before the base is subtracted, so large logits lose nothing. The slack keeps rising data from
// rescaling the sum, and rounding it, at every chunk.

#include "powers.cl"
#include "total.cl"

#define SLACK 4

// The host passes beta as its magnitude.
#define BETA as_real(scalars->parameter)
#ifdef NEGATED
#define SIGNED_VALUE(element) (-(element).value)
#else
#define SIGNED_VALUE(element) (element).value
#endif

#if PARTNER_TYPE
// beta * x + mask in two parts, times a power of two that keeps it and its differences from overflowing.
typedef struct
{
    real_t value, rest;
} level_t;

#define SHRINK (inverse_power(fmax(BETA, (real_t)1)) / 8)
#define GAP_UNIT inverse_power(SHRINK)
#define difference(level, base) (((level).value - (base).value) + ((level).rest - (base).rest))
#define level_at(value) ((level_t){value, 0})

INLINE level_t level_of(element_t element, const scalars_t *scalars)
{
    const real_t beta = BETA * SHRINK, x = SIGNED_VALUE(element), mask = element.partner * SHRINK;
    const real_t product = fma(beta, x, (real_t)0); // a plain one could be fused into the sums below
    const real_t sum = product + mask, from_mask = sum - product;
    const real_t lost = (product - (sum - from_mask)) + (mask - from_mask) + fma(beta, x, -product);
    return (level_t){sum, isfinite(sum) ? lost : 0};
}
#else
typedef struct
{
    real_t value;
} level_t;

// Of halves, which cannot overflow.
#define GAP_UNIT (2 * BETA)
#define difference(level, base) ((level).value * 0.5f - (base).value * 0.5f)
#define level_at(value) ((level_t){value})
#define level_of(element, scalars) level_at(SIGNED_VALUE(element))
#endif

#define is_live(level) ((level).value > LOWEST)

typedef struct
{
    level_t base;
    total_t total;
} state_t;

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
    return GAP_UNIT * difference(level, base);
}

INLINE real_t weight(level_t level, level_t base, const scalars_t *scalars)
{
#ifdef USES_DOUBLE
    return exp(gap(level, base, scalars));
#else
    // A third of the work of exp(). The factor, with log2(e), is in two parts, as a large exponent magnifies its
    // error; a narrow output could not show that. Both are positive, so that -inf stays -inf.
    const float unit = GAP_UNIT, x = difference(level, base);
    const float high = unit * 0x1.715472p0f, low = fma(unit, M_LOG2E_F, -high) + unit * 0x1.4ae0cp-26f;
    return power_of_two(SIZE_OF(OUTPUT_TYPE) <= 2 ? x * (high + low) : fma(x, high, x * low));
#endif
}

INLINE level_t higher(level_t a, level_t b)
{
#if PARTNER_TYPE
    const bool second = (difference(b, a) > 0) | !is_live(a);
    return (level_t){second ? b.value : a.value, second ? b.rest : a.rest};
#else
    return level_at(fmax(a.value, b.value));
#endif
}

INLINE state_t identity(void)
{
    const state_t state = {level_at(0), total_of(0)};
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
    level_t top = level_at(LOWEST);
    EACH_PRESENT (i, chunk)
        top = higher(top, level_of(chunk->element[i], scalars));
    state = raised(state, top, scalars);
    real_t sum = 0;
    EACH_PRESENT (i, chunk)
        sum += weight(level_of(chunk->element[i], scalars), state.base, scalars);
    state.total = total_add(state.total, sum);
    return state;
}

// A row with an infinite logit has no softmax.
INLINE real_t finite_total(state_t state)
{
    return state.total.sum < INFINITY ? total_value(state.total) : NAN;
}
