#define ZEROS_IN_RESULT(count) 0
#include "common/moments.cl"

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    const real_t unit = WHOLE_VALUES ? scalars->input_scale : inverse_power(scale_of(&state->squares));
    const real_t correction = as_real(scalars->parameter);
    const real_t corrected = correction == 0 ? 1 : count / fmax(count - correction, (real_t)0);
    return scaled_variance(state, count) * corrected * unit * unit;
}
