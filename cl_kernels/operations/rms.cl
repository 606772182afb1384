#include "common/norm.cl"

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    return sqrt(total_value(&state->total) / count) * squares_unit(state, scalars);
}
