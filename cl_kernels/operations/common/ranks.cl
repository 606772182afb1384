// Elements in a total order. An element's key is an unsigned number that is larger if it is better; a NaN is past
// +inf, and the zeros are equal. An entry is a key and an index, and of equal keys the lower index is the better. So
// no two are equal, and the best few do not depend on the order in which they were found.

#include "../../engine/chunk.cl"

#if SIZE_OF(INPUT_TYPE) == 8 || WIDE_INDICES
typedef ulong rank_t;
typedef ulong2 entry_t __attribute__((aligned(8))); // as a caller's workspace is
#define entry_with(key, index) (ulong2)(key, index)
#define beats(a, b) ((a).x > (b).x | (a).x == (b).x & (a).y < (b).y)
#else
typedef uint rank_t;
typedef uint2 entry_t;
#define entry_with(key, index) (uint2)(key, index)
#define beats(a, b) (upsample((a).x, (b).y) > upsample((b).x, (a).y))
#endif

#define NO_INDEX ((rank_t)-1)
#define NO_ENTRY entry_with(0, NO_INDEX) // worse than any other

#define SIGN_BIT ((rank_t)1 << (8 * SIZE_OF(INPUT_TYPE) - 1))
#define ALL_BITS (2 * SIGN_BIT - 1)
#define INFINITY_BITS                                                                                                  \
    (rank_t)(INPUT_TYPE == F16        ? 0x7c00                                                                         \
             : INPUT_TYPE == BFLOAT16 ? 0x7f80                                                                         \
             : INPUT_TYPE == F32      ? 0x7f800000                                                                     \
                                      : 0x7ff0000000000000)
#define turned(key) (SMALLEST ? ALL_BITS - (key) : (key))

INLINE rank_t key_of(rank_t bits)
{
    if (!(INPUT_TYPE & FLOATING))
        return turned(INPUT_TYPE == BOOL ? bits != 0 : INPUT_TYPE & SIGNED ? bits ^ SIGN_BIT : bits);
    const rank_t magnitude = bits & SIGN_BIT - 1;
    return turned(magnitude > INFINITY_BITS ? ALL_BITS : bits & SIGN_BIT ? SIGN_BIT - magnitude : bits | SIGN_BIT);
}

// Of a float, the value; a key that none has gives a NaN. Of a code, the value but for a constant.
INLINE real_t value_of_key(rank_t key)
{
    if (!(INPUT_TYPE & FLOATING))
        return key;
    const rank_t plain = turned(key);
    return real_from(INPUT_TYPE, plain >= SIGN_BIT ? plain - SIGN_BIT : SIGN_BIT | min(SIGN_BIT - plain, SIGN_BIT - 1));
}

// False only if an element's key is below `key`, which has that `value`. It is a fifth of the work of finding the key.
#define may_reach(bits, key, value)                                                                                    \
    (!(INPUT_TYPE & FLOATING) ? key_of(bits) >= (key)                                                                  \
     : SMALLEST               ? !(real_from(INPUT_TYPE, bits) > (value))                                               \
                              : !(real_from(INPUT_TYPE, bits) < (value)))

// To the engine an entry is a state, which sizes the workspace. None is gathered in its way.
typedef entry_t state_t;
#define clear(state)
#define absorb(state, chunk, scalars)
#define combine(state, other, scalars)
#define finish(state, count, scalars) 0

#include "../../engine/elements.cl"

// In a split, each output has a list for each part: `keep` entries, best first, of which the last may be NO_ENTRY.
#define lists_of(job, output, entries) ((global entry_t *)(job)->workspace + (size_t)(output) * (entries))

// Makes `low` the number of a sorted list's entries, each as `other`, that go before some entry.
#define COUNT_BEFORE(low, list, length, goes_before)                                                                   \
    for (index_t left = (length); left > 0;)                                                                           \
    {                                                                                                                  \
        const index_t skipped = (left + 1) / 2;                                                                        \
        const entry_t other = (list)[low + skipped - 1];                                                               \
        low += (goes_before) ? skipped : 0;                                                                            \
        left /= 2;                                                                                                     \
    }

#define EACH_ENTRY(n, count)                                                                                           \
    ROLLED                                                                                                             \
    for (uint n = get_local_id(0); n < (count); n += get_local_size(0))

// Up to 64 times.
#define EACH_HELD(n, statement) REPEAT(pair, (HELD_RANKS + 1) / 2, REPEAT_2(n, 2 * pair, HELD_RANKS, statement))
