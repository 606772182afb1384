#include "common/moments.cl"

INLINE result_t finish(const state_t *state, index_t count)
{
    const real_t unit = inverse_power(scale_of(&state->squares));
    return scaled_variance(state, count) * unit * unit;
}
