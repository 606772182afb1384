// The RESULT(sum) of the sum of each element's TERM(value, partner).

#include "total.cl"

typedef total_t state_t;

INLINE void clear(state_t *state)
{
    clear_total(state);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
#if EXACT && SIZE_OF(INPUT_TYPE) == 1
    int sum = 0; // a chunk of bytes needs no more
#else
    sum_t sum = NOTHING;
#endif
    EACH_PRESENT (i, chunk)
        sum += TERM(chunk->value[i], chunk->partner[i]);
    add_term(state, sum);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    add_total(state, other, 1);
}

INLINE result_t finish(const state_t *state, index_t count)
{
    return RESULT(total_value(state));
}
