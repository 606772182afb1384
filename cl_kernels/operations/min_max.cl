#define TERM(value, partner) (value)
#define ZEROS_IN_RESULT(count) 1
#include "common/better.cl"

typedef struct
{
    value_t least, greatest;
} state_t;

INLINE void clear(state_t *state)
{
    state->least = HIGHEST;
    state->greatest = LOWEST;
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    take_best(&state->least, chunk, true);
    take_best(&state->greatest, chunk, false);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    state->least = better_of(state->least, other->least, true);
    state->greatest = better_of(state->greatest, other->greatest, false);
}

#define finish(state, count, scalars) best_among(count, (state)->least)
#define SECOND_RESULT(state, count) best_among(count, (state)->greatest)
