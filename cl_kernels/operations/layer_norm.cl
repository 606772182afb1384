// Instance and group norm too: they differ only in their axes.
#include "common/moments.cl"

#define CENTRES
#define WITH_EPSILON(spread, epsilon) ((spread) + (epsilon))
#include "common/normalization.cl"

INLINE settled_t settle(state_t state, index_t count, const scalars_t *scalars)
{
    return normalization(state.squares, scaled_mean(state, count), scaled_variance(state, count), scalars);
}
