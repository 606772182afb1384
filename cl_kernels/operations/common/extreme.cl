// The TERM(x) that BEATS all others, starting from WORST. A NaN beats everything.

typedef value_t state_t;

INLINE state_t identity(void)
{
    return WORST;
}

INLINE state_t lift(value_t x, index_t index)
{
    return TERM(x);
}

INLINE state_t combine(state_t a, state_t b)
{
    return b BEATS a || is_nan(b) ? b : a;
}

INLINE result_t finish(state_t state, index_t count)
{
#ifdef IGNORES_NAN
    if (count == 0)
        return NAN;
#endif
    return as_result(state);
}
