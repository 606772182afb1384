#include "common/norm.cl"

#define WITH_EPSILON(spread, epsilon) ((spread) < (epsilon) ? (epsilon) : (spread))
#include "common/normalization.cl"

INLINE settled_t settle(state_t state, index_t count, const scalars_t *scalars)
{
    return normalization(state, 0, total_value(state.total), scalars);
}
