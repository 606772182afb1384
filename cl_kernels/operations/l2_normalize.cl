#include "common/norm.cl"

#define CENTRES 0
#define WITH_EPSILON(spread, epsilon) ((spread) < (epsilon) ? (epsilon) : (spread))
#include "common/normalization.cl"

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    settle_normalization(state, 0, total_value(&state->total), scalars, summary);
}
