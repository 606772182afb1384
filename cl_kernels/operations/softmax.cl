#include "common/exponentials.cl"

#define LEFT_OUT 0

typedef struct
{
    level_t base;
    real_t factor;
} summary_t;

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    copy_level(&state->base, &summary->base);
    summary->factor = 1 / finite_total(state);
}

INLINE real_t rewrite(const summary_t *summary, value_t value, value_t mask, const scalars_t *scalars)
{
    level_t level;
    find_level(value, mask, scalars, &level);
    const real_t y = weight(&level, &summary->base, scalars) * summary->factor;
    // With a mask added, a weight may have been rounded otherwise in the total.
    return is_masked(mask) ? LEFT_OUT : ADDS_MASK && y > 1 ? 1 : y;
}
