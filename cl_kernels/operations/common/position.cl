// The index of the TERM() that BEATS all others, or of the first NaN.

#define NOWHERE ((index_t)-1)

typedef struct
{
    value_t value;
    index_t index;
} state_t;

INLINE state_t identity(void)
{
    const state_t state = {0, NOWHERE};
    return state;
}

// Negated comparisons, so that a later NaN wins.
INLINE bool later_wins(value_t earlier, value_t later)
{
#ifdef LAST_TIE
    return !(earlier BEATS later) & !is_nan(earlier);
#else
    return !(earlier BEATS_OR_TIES later) & !is_nan(earlier);
#endif
}

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    const state_t earlier = a.index < b.index ? a : b;
    const state_t later = a.index < b.index ? b : a;
    return later.index != NOWHERE && later_wins(earlier.value, later.value) ? later : earlier;
}

// A chunk comes after all that the state has seen, so no indices need comparing.
#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    bool empty = state.index == NOWHERE;
    EACH_PRESENT (i, chunk)
    {
        const value_t term = TERM(chunk->element[i]);
        const bool wins = empty | later_wins(state.value, term);
        state.value = wins ? term : state.value;
        state.index = wins ? chunk->element[i].index : state.index;
        empty = false;
    }
    return state;
}

INLINE result_t finish(state_t state, index_t count)
{
    return state.index == NOWHERE ? 0 : state.index;
}
