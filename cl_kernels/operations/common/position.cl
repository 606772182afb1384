// The index of the TERM(value, partner) that BEATS all others, or of the first NaN.

#include "../../engine/chunk.cl"

#define NOWHERE ((index_t)-1)
#ifndef EXTREME
#define EXTREME value_t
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
    state->value = 0;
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
        state->value = wins ? term : state->value;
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
    state->value = wins ? other->value : state->value;
    state->index = wins ? offered : held;
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    return state->index == NOWHERE ? 0 : state->index;
}
