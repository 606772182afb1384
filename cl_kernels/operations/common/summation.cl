// The sum of each element's TERM(value, partner), which the operation may say is LINEAR in the value.
// The result is that sum or, if it is defined, RESULT(units, unit, count, scalars) of a sum of units * unit.

#include "total.cl"

#ifndef RESULT
#define RESULT(units, unit, count, scalars) ((units) * (unit))
#endif

// Such a sum can pass the range of real_t on the way to a result that is within it. Narrower terms never add up so far.
#if defined(LINEAR) && (INPUT_TYPE == F64 || (INPUT_TYPE == F32 || INPUT_TYPE == BFLOAT16) && !USES_DOUBLE)
#define MAY_OVERFLOW 1
#else
#define MAY_OVERFLOW 0
#endif

INLINE sum_t sum_of(const chunk_t *chunk, value_t factor)
{
#if EXACT && (SIZE_OF(INPUT_TYPE) == 1 || SIZE_OF(INPUT_TYPE) == 2 && defined(LINEAR))
    int sum = 0; // a chunk of such terms needs no more
#else
    sum_t sum = NOTHING;
#endif
    EACH_PRESENT (i, chunk)
        sum += TERM(chunk->value[i] * factor, chunk->partner[i]);
    return sum;
}

#if LONG_SUMS
#include "long_sum.cl"
#elif EXACT || FEW_TERMS
#include "plain_sum.cl"
#else
#if MAY_OVERFLOW
#include "large_total.cl"
#else
#define add_in_range(total, x) (add_term(total, x), true)
#define add_large(total, units)
#define add_any_total(total, other) add_total(total, other, 1)
#define total_units(total) total_value(total)
#define unit_of(total) 1
#endif

typedef total_t state_t;

INLINE void clear(state_t *state)
{
    clear_total(state);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    if (!add_in_range(state, sum_of(chunk, 1)))
        add_large(state, sum_of(chunk, 1 / LARGE_UNIT));
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    add_any_total(state, other);
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    return RESULT(total_units(state), unit_of(state), count, scalars);
}
#endif
