#include "common/exponentials.cl"

#define LEFT_OUT (-INFINITY)

typedef struct
{
    level_t base;
    real_t log_total;
} summary_t;

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    copy_level(&state->base, &summary->base);
    summary->log_total = logarithm(finite_total(state));
}

INLINE real_t rewrite(const summary_t *summary, value_t value, value_t mask, const scalars_t *scalars)
{
    level_t level;
    find_level(value, mask, scalars, &level);
    const real_t y = gap(&level, &summary->base, scalars) - summary->log_total;
    return is_masked(mask) ? LEFT_OUT : y > 0 ? 0 : y; // rounding must not lift a probability above 1
}
