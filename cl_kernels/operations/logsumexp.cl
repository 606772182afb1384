#include "common/exponentials.cl"

INLINE result_t finish(const state_t *state, index_t count)
{
    return state->base.value + log(total_value(&state->total));
}
