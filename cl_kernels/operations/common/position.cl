// The index of the TERM(value, partner) that BEATS all others, or of the first NaN. If there is a SECOND result, it is
// that, and the first is the term.

#include "better.cl"

#define FINDS_INDEX
#define NOWHERE ((index_t)-1)

// To an index the zeros are a tie, but not to a result.
#if SECOND_TYPE && !EXACT
#define kept_term(present, wins, held, offered) ((present) ? better_of(held, offered, 0 BEATS 1) : (held))
#else
#define kept_term(present, wins, held, offered) ((wins) ? (offered) : (held))
#endif

typedef struct
{
    EXTREME value;
#if WIDE_INDICES && !WIDE_VALUES
    uint filler; // see count_t
#endif
    count_t index;
} state_t;

INLINE void clear(state_t *state)
{
    state->value = !SECOND_TYPE ? 0 : 0 BEATS 1 ? HIGHEST : LOWEST;
    state->index = NOWHERE;
}

// Negated comparisons, so that a later NaN wins.
INLINE bool later_wins(EXTREME earlier, EXTREME later)
{
    return !(LAST_TIE ? earlier BEATS later : earlier BEATS_OR_TIES later) & !is_nan(earlier);
}

// A chunk comes after all that the state has seen, so no indices need comparing.
INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    index_t index = state->index;
    bool empty = index == NOWHERE;
    UNROLLED (i, CHUNK)
    {
        const EXTREME term = TERM(chunk->value[i], chunk->partner[i]);
        const bool wins = chunk->present[i] && (empty | later_wins(state->value, term));
        state->value = kept_term(chunk->present[i], wins, state->value, term);
        index = wins ? chunk->index[i] : index;
        empty = empty && !chunk->present[i];
    }
    state->index = index;
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    const index_t held = state->index, offered = other->index;
    const bool wins = held < offered ? (offered != NOWHERE) & later_wins(state->value, other->value)
                                     : (held == NOWHERE) | !later_wins(other->value, state->value);
    state->value = kept_term(true, wins, state->value, other->value);
    state->index = wins ? offered : held;
}

INLINE index_t second_bits(const state_t *state, index_t count, const scalars_t *scalars)
{
    return state->index == NOWHERE ? 0 : state->index;
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
#if SECOND_TYPE
    return best_among(count, state->value);
#else
    return second_bits(state, count, scalars);
#endif
}
