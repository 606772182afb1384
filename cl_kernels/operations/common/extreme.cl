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

INLINE result_t finish(state_t state, index_t count)
{
#ifdef IGNORES_NAN
    if (count == 0)
        return NAN;
#endif
    return as_result(RESULT(state));
}
