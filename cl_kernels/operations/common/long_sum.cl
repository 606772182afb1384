// The sum of integers in 128 bits. An exact result is their mean, truncated towards zero. A real one is as in
// summation.cl, from a sum that is rounded only once.

#include "../../engine/chunk.cl"

typedef struct
{
    ulong low, high;
} state_t;

INLINE void clear(state_t *state)
{
    state->low = state->high = 0;
}

INLINE void add_words(state_t *state, ulong low, ulong high)
{
    state->low += low;
    state->high += high + (state->low < low);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    EACH_PRESENT (i, chunk)
        add_words(state, chunk->value[i], -(ulong)(chunk->value[i] < 0));
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    add_words(state, other->low, other->high);
}

INLINE result_t finish(const state_t *state, index_t count, const scalars_t *scalars)
{
    const bool negative = (long)state->high < 0;
    const ulong low = negative ? -state->low : state->low, high = negative ? ~state->high + (low == 0) : state->high;
#if !EXACT
    const real_t magnitude = (real_t)high * 0x1p64f + (real_t)low;
    return RESULT(negative ? -magnitude : magnitude, 1, count, scalars);
#else
    // Long division, in digits that leave a divisor 47 bits. A mean fits 64, so the high word is the first remainder.
    ulong rest = high, quotient = 0;
    UNROLLED (digit, 4)
    {
        rest = rest << 16 | (low >> (48 - 16 * digit) & 0xffff);
        const ulong times = mean_quotient(rest, scalars);
        rest -= times * mean_divisor(count, scalars);
        quotient = (quotient << 16) + times;
    }
    return negative ? -quotient : quotient;
#endif
}
