// The sum of exp(beta * x + mask), relative to a base that is near the highest element: at most SLACK below it.
// No large number is rounded before the base is subtracted, so large logits lose nothing. The slack keeps rising data
// from rescaling the sum, and rounding it, at every chunk.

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

#define ORDINARY_LOGIT (OUTPUT_TYPE == F16 ? 32 : 16) // F16 has no far tail, whose error leaves less room
#define SHRINK (inverse_power(fmax(BETA, (real_t)1)) / 8)
#define GAP_UNIT inverse_power(SHRINK)
#define difference(level, base) (((level).value - (base).value) + ((level).rest - (base).rest))
#define level_at(value) ((level_t){value, 0})

INLINE level_t level_of(element_t element, const scalars_t *scalars)
{
    const real_t beta = BETA * SHRINK, x = SIGNED_VALUE(element), mask = element.partner;
    const real_t product = fma(beta, x, (real_t)0); // a plain one could be fused into the sums below
    const real_t sum = fma(mask, SHRINK, product), from_mask = sum - product;
    const real_t rest = fma(beta, x, from_mask - sum) + fma(mask, SHRINK, -from_mask);
    return (level_t){sum, fmax(rest, -REAL_LIMIT(MAX))}; // an infinite sum leaves a NaN
}

// Fills in a chunk's levels, and returns a base for them. The mask and the product will do as the two parts, unless a
// product is large enough for its rounding to show.
INLINE level_t find_levels(const chunk_t *chunk, level_t *levels, const scalars_t *scalars)
{
    real_t largest = 0;
    EACH_PRESENT (i, chunk)
    {
        levels[i] = (level_t){chunk->element[i].partner * SHRINK, BETA * SHRINK * SIGNED_VALUE(chunk->element[i])};
        largest = fmax(largest, fabs(levels[i].rest));
    }
    if (largest > ORDINARY_LOGIT * SHRINK)
        EACH_PRESENT (i, chunk)
        {
            const level_t level = level_of(chunk->element[i], scalars);
            levels[i].value = level.value + level.rest;
            levels[i].rest = fmax(level.rest - (levels[i].value - level.value), -REAL_LIMIT(MAX));
        }
    level_t top = {LOWEST, LOWEST};
    EACH_PRESENT (i, chunk)
        top.value = fmax(top.value, levels[i].value);
    EACH_PRESENT (i, chunk)
        top.rest = fmax(top.rest, (levels[i].value - top.value) + levels[i].rest);
    // Subtracting a whole number spares most differences a rounding.
    const real_t whole = rint((top.value + top.rest) * GAP_UNIT);
    if (fabs(whole) < 0x1p20f)
        return level_at(whole * SHRINK);
    top.rest = isfinite(top.value) ? top.rest : 0;
    return top;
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

INLINE level_t find_levels(const chunk_t *chunk, level_t *levels, const scalars_t *scalars)
{
    level_t top = level_at(LOWEST);
    EACH_PRESENT (i, chunk)
    {
        levels[i] = level_of(chunk->element[i], scalars);
        top.value = fmax(top.value, levels[i].value);
    }
    return top;
}
#endif

#define is_live(level) ((level).value > LOWEST)

typedef struct
{
    level_t base;
    total_t total;
} state_t;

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
    level_t levels[CHUNK];
    state = raised(state, find_levels(chunk, levels, scalars), scalars);
    real_t sum = 0;
    EACH_PRESENT (i, chunk)
        sum += weight(levels[i], state.base, scalars);
    state.total = total_add(state.total, sum);
    return state;
}

// A row with an infinite logit has no softmax.
INLINE real_t finite_total(state_t state)
{
    return state.total.sum < INFINITY ? total_value(state.total) : NAN;
}
