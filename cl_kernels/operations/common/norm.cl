// The state of the operations on a sum of squares.

#include "squares.cl"

typedef squares_t state_t;
#define clear clear_squares

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    rescale(state, scale_for(state, chunk));
    real_t sum = NOTHING;
    EACH_PRESENT (i, chunk)
    {
        const real_t x = chunk->value[i] * scale_of(state);
        sum += x * x;
    }
    add_term(&state->total, sum);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    rescale(state, fmin(state->scale, other->scale));
    const real_t ratio = ratio_to(other, state->scale);
    add_total(&state->total, &other->total, ratio * ratio);
}
