#include "common/exponentials.cl"

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    return state->base.value + log(total_value(&state->total));
}
