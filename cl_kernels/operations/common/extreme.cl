// The RESULT(term) of the TERM(value) that BEATS all others, starting from WORST. A NaN beats everything.

#include "../../engine/chunk.cl"

#ifndef EXTREME
#define EXTREME value_t
#endif
typedef EXTREME state_t;

INLINE void clear(state_t *state)
{
    *state = WORST;
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    const state_t held = *state, offered = *other;
    *state = (offered BEATS held) | is_nan(offered) ? offered : held;
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
#if EXACT || IN_LOOPS
    EACH_PRESENT (i, chunk)
    {
        const state_t term = TERM(chunk->value[i]);
        combine(state, &term, scalars);
    }
#else
    // Half the work of combine(): one test finds a NaN in either of two terms.
    bool has_nan = is_nan(*state);
    EACH_PRESENT (i, chunk)
    {
        const real_t term = TERM(chunk->value[i]);
        *state = 0 BEATS 1 ? fmin(*state, term) : fmax(*state, term);
        has_nan |= is_nan(term);
    }
    *state = has_nan ? NAN : *state;
#endif
}

INLINE result_t finish(const state_t *state, index_t count)
{
#if IGNORES_NAN
    if (count == 0)
        return NAN;
#endif
    return RESULT(*state);
}
