// The `least` of some terms, or else the greatest. A NaN is both, and -0 is below +0.

#include "../../engine/chunk.cl"

#ifndef EXTREME
#define EXTREME value_t
#endif

#define IN_ONE_INSTRUCTION (AMPERE && !EXACT && !USES_DOUBLE)
#define is_better(a, b, least) ((least) ? (a) < (b) : (a) > (b))

#if EXACT
#define better_of(held, offered, least) ((least) ? min(held, (EXTREME)(offered)) : max(held, (EXTREME)(offered)))
#elif IN_ONE_INSTRUCTION
#define better_of(held, offered, least) ((least) ? ordered_min(held, offered) : ordered_max(held, offered))
#else
// No comparison tells the zeros apart. But a minimum is negative if any term is, and a maximum only if all are.
#define joint_sign(bits, x, least) ((least) ? (bits) | bits_of(x) : (bits)&bits_of(x))

INLINE real_t better_of(real_t held, real_t offered, bool least)
{
    return copysign(is_better(offered, held, least) | is_nan(offered) ? offered : held,
                    as_real(joint_sign(bits_of(held), offered, least)));
}
#endif

// Of each element's TERM(value, partner).
INLINE void take_best(EXTREME *best, const chunk_t *chunk, bool least)
{
#if EXACT || IN_ONE_INSTRUCTION || IN_LOOPS
    EACH_PRESENT (i, chunk)
        *best = better_of(*best, TERM(chunk->value[i], chunk->partner[i]), least);
#else
    // Half the work of better_of(): one test finds a NaN in either of two terms.
    bool has_nan = is_nan(*best);
    real_bits_t sign = bits_of(*best);
    EACH_PRESENT (i, chunk)
    {
        const real_t term = TERM(chunk->value[i], chunk->partner[i]);
        *best = least ? fmin(*best, term) : fmax(*best, term);
        has_nan |= is_nan(term);
        sign = joint_sign(sign, term, least);
    }
    *best = has_nan ? NAN : copysign(*best, as_real(sign));
#endif
}

#if IGNORES_NAN
#define best_among(count, best) ((count) == 0 ? NAN : (best))
#else
#define best_among(count, best) (best)
#endif
