#include "common/exponentials.cl"

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    const real_t base = state->base.value;
    return (TAKES_CODES ? (base - WHOLE_ORIGIN - scalars->input_zero) * scalars->input_scale : base) +
           logarithm(total_value(&state->total));
}
