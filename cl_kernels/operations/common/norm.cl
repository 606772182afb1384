// The state of the operations on a sum of squares.

#include "squares.cl"

typedef squares_t state_t;
#define identity no_squares

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    const real_t scale = fmin(a.scale, b.scale);
    rescale(&a, scale);
    rescale(&b, scale);
    a.total = total_merge(a.total, b.total);
    return a;
}

#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    rescale(&state, scale_for(state, chunk));
    real_t sum = 0;
    EACH_PRESENT (i, chunk)
    {
        const real_t x = chunk->element[i].value * scale_of(state);
        sum += x * x;
    }
    state.total = total_add(state.total, sum);
    return state;
}
