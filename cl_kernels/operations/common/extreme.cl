// The RESULT(term) of the TERM(value, partner) that BEATS all others, starting from WORST.

#include "better.cl"

typedef EXTREME state_t;

INLINE void clear(state_t *state)
{
    *state = WORST;
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    take_best(state, chunk, 0 BEATS 1);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    *state = better_of(*state, *other, 0 BEATS 1);
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    return best_among(count, RESULT(*state));
}
