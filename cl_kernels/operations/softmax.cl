#include "common/exponentials.cl"

#define LEFT_OUT 0

// A narrow output allows the division to be a part of each exponent, which saves an instruction in twelve.
#define SHIFTS (AMPERE && QUICK_MATH && !USES_DOUBLE && SIZE_OF(OUTPUT_TYPE) <= 2)
#define shift_of(summary) (SHIFTS ? (summary)->factor : NOTHING)

typedef struct
{
    level_t base;
    real_t factor; // or its binary logarithm
} summary_t;

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    copy_level(&state->base, &summary->base);
    summary->factor = SHIFTS ? logarithm(finite_total(state)) * -M_LOG2E_F : 1 / finite_total(state);
}

// With a mask added, a weight may have been rounded otherwise in the total, which only a wide output shows.
INLINE real_t share_of(real_t weight, const summary_t *summary)
{
    const real_t y = SHIFTS ? weight : weight * summary->factor;
    return ADDS_MASK && SIZE_OF(OUTPUT_TYPE) >= 4 && y > 1 ? 1 : y;
}

INLINE real_t rewrite(const summary_t *summary, value_t value, value_t mask, const scalars_t *scalars)
{
    level_t level;
    find_level(value, mask, scalars, &level);
    return is_masked(mask) ? LEFT_OUT
                           : share_of(shifted_weight(&level, &summary->base, shift_of(summary), scalars), summary);
}

#if ROUNDS_LOGITS
#define HAS_ORDINARY_OUTPUTS

INLINE bool is_ordinary(const summary_t *summary, const scalars_t *scalars)
{
    return (fabs(as_logit(&summary->base)) <= ORDINARY_LOGIT) & (summary->factor < INFINITY);
}

// In such a row, a logit that is NaN has no weight.
INLINE real_t rewrite_ordinary(const summary_t *summary, value_t value, value_t mask, const scalars_t *scalars)
{
    const float logit = fmax(rounded_logit(value, mask), -FLT_MAX);
    return share_of(ordinary_weight(logit, as_logit(&summary->base), shift_of(summary)), summary);
}
#endif
