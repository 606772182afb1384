// The sum of summation.cl where it needs no compensation: of integers, or of FEW_TERMS.

#include "total.cl"

#define SPARE_UNIT 256 // more than those few

typedef struct
{
    sum_t sum;
#if MAY_OVERFLOW
    sum_t units; // the same in that unit, in case it does
#endif
} state_t;

INLINE void clear(state_t *state)
{
    state->sum = NOTHING;
#if MAY_OVERFLOW
    state->units = NOTHING;
#endif
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    state->sum += sum_of(chunk, 1);
#if MAY_OVERFLOW
    state->units += sum_of(chunk, 1.0f / SPARE_UNIT);
#endif
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    state->sum += other->sum;
#if MAY_OVERFLOW
    state->units += other->units;
#endif
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
#if MAY_OVERFLOW
    if (!(fabs(state->sum) < INFINITY))
        return RESULT(state->units, SPARE_UNIT, count, scalars);
#endif
    return RESULT(state->sum, 1, count, scalars);
}
