// The RESULT() of the sum of each element's TERM().

#include "total.cl"

typedef total_t state_t;

INLINE state_t identity(void)
{
    return total_of(0);
}

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    return total_merge(a, b);
}

#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
#if defined(INTEGER) && SIZE_OF(INPUT_TYPE) == 1
    int sum = 0; // a chunk of bytes needs no more
#else
    sum_t sum = 0;
#endif
    EACH_PRESENT (i, chunk)
        sum += TERM(chunk->element[i]);
    return total_add(state, sum);
}

INLINE result_t finish(state_t state, index_t count)
{
    return RESULT(total_value(state), count);
}
