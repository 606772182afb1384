// The sum of exp(beta * x + mask), relative to a base that is near the highest element: at most SLACK below it.
// No large number is rounded before the base is subtracted, so large logits lose nothing. The slack keeps rising data
// from rescaling the sum, and rounding it, at every chunk.

#include "powers.cl"
#include "total.cl"

#define SLACK 4
#define ROUNDS_LOGITS (ADDS_MASK && !USES_DOUBLE)

// The host passes beta as its magnitude.
#define BETA as_real(scalars->parameter)
#define signed_value(x) (NEGATED ? -(x) : (x))

// A level stands for an element's logit. GAP_UNIT times the difference of two is the difference of their logits.
#if ADDS_MASK
// beta * x + mask in two parts, times a power of two that keeps it and its differences from overflowing.
typedef struct
{
    real_t value, rest;
} level_t;

#define LOG2E 0x1.715474p0f // in two positive parts
#define LOG2E_REST 0x1.295c18p-23f
#define SHRINK (inverse_power(fmax(BETA, (real_t)1)) / 8)
#define GAP_UNIT inverse_power(SHRINK)
#define BINARY_UNIT (GAP_UNIT * LOG2E)
#define BINARY_UNIT_REST (GAP_UNIT * LOG2E_REST)
#define difference(level, base) (((level)->value - (base)->value) + ((level)->rest - (base)->rest))

INLINE void set_level(real_t value, real_t rest, level_t *level)
{
    level->value = value;
    level->rest = rest;
}
#define copy_level(from, to) set_level((from)->value, (from)->rest, to)

INLINE void find_level(real_t value, real_t mask, const scalars_t *scalars, level_t *level)
{
    const real_t beta = BETA * SHRINK, x = signed_value(value), product = rounded_product(beta, x);
    const real_t sum = mad(mask, SHRINK, product), from_mask = sum - product;
    const real_t rest =
        product_plus(beta, x, SIZE_OF(INPUT_TYPE) == 2, from_mask - sum) + mad(mask, SHRINK, -from_mask);
    set_level(sum, fmax(rest, -REAL_LIMIT(MAX)), level); // an infinite sum leaves a NaN
}

// As find_level(), with as much of the logit as can be in the first part.
INLINE void find_tidy_level(real_t value, real_t mask, const scalars_t *scalars, level_t *level)
{
    find_level(is_masked(mask) ? 0 : value, mask, scalars, level);
    const real_t sum = level->value + level->rest;
    set_level(sum, fmax(level->rest - (sum - level->value), -REAL_LIMIT(MAX)), level);
}

// Fills in a chunk's levels, and a base for them.
INLINE void find_levels(const chunk_t *chunk, const scalars_t *scalars, level_t *levels, level_t *top)
{
    UNROLLED (i, CHUNK)
        find_tidy_level(chunk->value[i], chunk->partner[i], scalars, &levels[i]);
    real_t value = LOWEST, rest = LOWEST;
    EACH_PRESENT (i, chunk)
        value = fmax(value, levels[i].value);
    EACH_PRESENT (i, chunk)
        rest = fmax(rest, (levels[i].value - value) + levels[i].rest);
    // Subtracting a whole number spares most differences a rounding.
    const real_t whole = rint((value + rest) * GAP_UNIT);
    const bool ordinary = fabs(whole) < 0x1p20f;
    set_level(ordinary ? whole * SHRINK : value, ordinary | !(fabs(value) < INFINITY) ? 0 : rest, top);
}
#else
typedef struct
{
    real_t value;
} level_t;

// Of halves, which cannot overflow.
#define GAP_UNIT (2 * BETA)
#define BINARY_UNIT (2 * scalars->binary_beta)
#define BINARY_UNIT_REST (2 * scalars->binary_beta_rest)
#define difference(level, base) ((level)->value * 0.5f - (base)->value * 0.5f)
#define set_level(to_value, rest, level) ((level)->value = (to_value))
#define copy_level(from, to) ((to)->value = (from)->value)
#define find_level(x, mask, scalars, level) ((level)->value = signed_value(x))

INLINE void find_levels(const chunk_t *chunk, const scalars_t *scalars, level_t *levels, level_t *top)
{
    top->value = LOWEST;
    UNROLLED (i, CHUNK)
        find_level(chunk->value[i], 0, scalars, &levels[i]);
    EACH_PRESENT (i, chunk)
        top->value = larger_of(top->value, levels[i].value);
}
#endif

typedef struct
{
    level_t base;
    total_t total;
} state_t;

INLINE real_t gap(const level_t *level, const level_t *base, const scalars_t *scalars)
{
    return GAP_UNIT * difference(level, base);
}

// Where the output is narrow, a power of two that it is to be multiplied by may be given, as `shift`.
#define weight(level, base, scalars) shifted_weight(level, base, NOTHING, scalars)
INLINE real_t shifted_weight(const level_t *level, const level_t *base, float shift, const scalars_t *scalars)
{
#if USES_DOUBLE
    return exp(gap(level, base, scalars));
#else
    // A third of the work of exp(). The factor, with log2(e), is in two parts, as a large exponent magnifies its
    // error; a narrow output could not show that. Both are positive, so that -inf stays -inf.
    const float x = difference(level, base);
    const float power = SIZE_OF(OUTPUT_TYPE) <= 2 ? power_of_two_near(x, BINARY_UNIT + BINARY_UNIT_REST, shift)
                                                  : power_of_two_near(x, BINARY_UNIT, x * BINARY_UNIT_REST);
    // Only a reduction tells an infinite sum from a NaN.
    return !QUICK_MATH && !IS_LAYER && x == INFINITY ? x : power;
#endif
}

INLINE void clear(state_t *state)
{
    set_level(0, 0, &state->base);
    clear_total(&state->total);
}

// Makes room for elements up to `highest`.
INLINE void raise_base(state_t *state, const level_t *highest, const scalars_t *scalars)
{
    level_t top;
    copy_level(highest, &top);
    top.value = fmin(top.value, REAL_LIMIT(MAX)); // so that an infinite element makes the sum infinite, not NaN
    if (state->total.sum == 0)
    {
        if (top.value > LOWEST)
            copy_level(&top, &state->base);
    }
    else if (gap(&top, &state->base, scalars) > SLACK)
    {
        multiply_total(&state->total, weight(&state->base, &top, scalars));
        copy_level(&top, &state->base);
    }
}

#if ROUNDS_LOGITS
// While the base is of an ordinary size, so is each logit that has any weight, and it may be rounded.
#define ORDINARY_LOGIT (OUTPUT_TYPE == F16 ? 32 : 16) // F16 has no far tail, whose error leaves less room
#define rounded_logit(value, mask) fused(BETA, signed_value(value), SIZE_OF(INPUT_TYPE) == 2, mask)
#define as_logit(base) ((base)->value * GAP_UNIT)

INLINE float ordinary_weight(float logit, float base, float shift)
{
    const float unit = LOG2E, rest = LOG2E_REST, x = logit - base;
    return SIZE_OF(OUTPUT_TYPE) <= 2 ? power_of_two(logit, M_LOG2E_F, mad(base, -M_LOG2E_F, shift))
                                     : power_of_two_near(x, unit, x * rest);
}

INLINE bool is_all_masked(const chunk_t *chunk)
{
    bool all_masked = true;
    EACH_PRESENT (i, chunk)
        all_masked &= is_masked(chunk->partner[i]);
    return all_masked;
}

// Returns false, with nothing taken in, if the logits need more care. So does a NaN, which the mask may leave out.
INLINE bool absorb_ordinary(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    float logits[CHUNK], highest = LOWEST, sum = NOTHING;
    UNROLLED (i, CHUNK)
        logits[i] = rounded_logit(chunk->value[i], chunk->partner[i]);
    EACH_PRESENT (i, chunk)
        highest = larger_of(highest, logits[i]);
    const bool is_empty = state->total.sum == 0;
    if (is_empty | (highest > as_logit(&state->base) + SLACK))
    {
        level_t top;
        set_level(rint(highest) * SHRINK, 0, &top);
        if (fabs(highest) < ORDINARY_LOGIT)
            raise_base(state, &top, scalars);
        else if (!is_all_masked(chunk)) // as a logit of -inf may have overflowed
            return false;
    }
    EACH_PRESENT (i, chunk)
        sum += ordinary_weight(logits[i], as_logit(&state->base), NOTHING);
    if (is_nan(sum) | !(fabs(as_logit(&state->base)) <= ORDINARY_LOGIT))
        return false;
    add_term(&state->total, sum);
    return true;
}
#endif

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
#if ROUNDS_LOGITS
    if (absorb_ordinary(state, chunk, scalars))
        return;
#endif
    level_t levels[CHUNK], top;
    find_levels(chunk, scalars, levels, &top);
    raise_base(state, &top, scalars);
    real_t sum = NOTHING;
    EACH_PRESENT (i, chunk)
        sum += weight(&levels[i], &state->base, scalars);
    add_term(&state->total, sum);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    if (other->total.sum == 0)
        return;
    raise_base(state, &other->base, scalars);
    add_term(&state->total, total_value(&other->total) * weight(&other->base, &state->base, scalars));
}

// A row with an infinite logit has no softmax.
INLINE real_t finite_total(const state_t *state)
{
    return state->total.sum < INFINITY ? total_value(&state->total) : NAN;
}
