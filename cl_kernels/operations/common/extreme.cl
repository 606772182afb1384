// The RESULT() of the TERM() that BEATS all others, starting from WORST. A NaN beats everything.

#ifndef EXTREME
#define EXTREME value_t
#endif
typedef EXTREME state_t;

INLINE state_t identity(void)
{
    return WORST;
}

INLINE state_t lift(element_t element)
{
    return TERM(element);
}

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    return (b BEATS a) | is_nan(b) ? b : a;
}

#if !defined(INTEGER) && !defined(IN_LOOPS)
// Half the work of combine(): one test finds a NaN in either of two terms.
#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    bool has_nan = is_nan(state);
    EACH_PRESENT (i, chunk)
    {
        const real_t term = TERM(chunk->element[i]);
        state = 0 BEATS 1 ? fmin(state, term) : fmax(state, term);
        has_nan |= is_nan(term);
    }
    return has_nan ? NAN : state;
}
#endif

INLINE result_t finish(state_t state, index_t count)
{
#ifdef IGNORES_NAN
    if (count == 0)
        return NAN;
#endif
    return as_result(RESULT(state));
}
