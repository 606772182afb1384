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

#define SEEKS_LEAST (0 BEATS 1)
#define IN_ONE_INSTRUCTION (AMPERE && !EXACT && !USES_DOUBLE)

#if EXACT
INLINE state_t better_of(state_t held, state_t offered)
{
    return offered BEATS held ? offered : held;
}
#elif IN_ONE_INSTRUCTION
#define better_of(held, offered) (SEEKS_LEAST ? ordered_min(held, offered) : ordered_max(held, offered))
#else
// No comparison tells the zeros apart. But a minimum is negative if any term is, and a maximum only if all are.
#define joint_sign(bits, x) (SEEKS_LEAST ? (bits) | bits_of(x) : (bits)&bits_of(x))

INLINE state_t better_of(state_t held, state_t offered)
{
    return copysign((offered BEATS held) | is_nan(offered) ? offered : held,
                    as_real(joint_sign(bits_of(held), offered)));
}
#endif

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    *state = better_of(*state, *other);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
#if EXACT || IN_ONE_INSTRUCTION || IN_LOOPS
    EACH_PRESENT (i, chunk)
        *state = better_of(*state, TERM(chunk->value[i]));
#else
    // Half the work of better_of(): one test finds a NaN in either of two terms.
    bool has_nan = is_nan(*state);
    real_bits_t sign = bits_of(*state);
    EACH_PRESENT (i, chunk)
    {
        const real_t term = TERM(chunk->value[i]);
        *state = SEEKS_LEAST ? fmin(*state, term) : fmax(*state, term);
        has_nan |= is_nan(term);
        sign = joint_sign(sign, term);
    }
    *state = has_nan ? NAN : copysign(*state, as_real(sign));
#endif
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
#if IGNORES_NAN
    if (count == 0)
        return NAN;
#endif
    return RESULT(*state);
}
