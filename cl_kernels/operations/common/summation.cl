// All but finish() of an operation that adds up TERM(x).

#include "total.cl"

typedef total_t state_t;

INLINE state_t identity(void)
{
    return total_of(0);
}

INLINE state_t combine(state_t a, state_t b)
{
    return total_merge(a, b);
}

#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk)
{
    sum_t sum = 0;
    EACH_PRESENT (i, chunk)
        sum += TERM(chunk->value[i]);
    return total_add(state, sum);
}
