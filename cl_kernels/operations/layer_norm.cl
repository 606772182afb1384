// Instance and group norm too: they differ only in their axes.
#include "common/moments.cl"

#define CENTRES 1
#define WITH_EPSILON(spread, epsilon) ((spread) + (epsilon))
#include "common/normalization.cl"

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    settle_normalization(&state->squares, scaled_mean(state, count), scaled_variance(state, count), scalars, summary);
}
