// What an operation is written against. docs/kernels.md lists the functions that it must define.

#include "formats.cl"

#define int32_t int
#define uint32_t uint
#define uint64_t ulong
#if WIDE_INDICES
typedef ulong index_t;
#else
typedef uint index_t;
#endif

#include "../contract/arguments.h"

// Any narrower value fits an int.
#define UNSIGNED_VALUES (INPUT_TYPE == U32 || INPUT_TYPE == U64)
#if !WHOLE_VALUES
typedef real_t value_t;
typedef real_t magnitude_t;
#elif WIDE_VALUES && UNSIGNED_VALUES
typedef ulong value_t, magnitude_t;
#elif WIDE_VALUES
typedef long value_t;
typedef ulong magnitude_t;
#elif UNSIGNED_VALUES
typedef uint value_t, magnitude_t;
#else
typedef int value_t;
typedef uint magnitude_t;
#endif

#if WHOLE_VALUES
#define HIGHEST ((value_t)HIGHEST_OF(INPUT_TYPE))
#define LOWEST ((value_t)LOWEST_OF(INPUT_TYPE))
#define is_nan(x) false
#define magnitude_of(x) ((x) < 0 ? -(magnitude_t)(x) : (magnitude_t)(x))
#else
#define HIGHEST ((value_t)INFINITY)
#define LOWEST (-HIGHEST)
#define is_nan(x) ((x) != (x))
#define magnitude_of(x) fabs(x)
#endif

// As fmax(), where `held` is no NaN. A CPU needs three instructions for that, and one for this; see vload_half for the
// 0.
#define larger_of(held, x) (IN_LOOPS ? (x) + 0 > (held) ? (x) + 0 : (held) : fmax(held, x))

// An exact sum is unsigned, so that it wraps.
#if !EXACT
typedef real_t sum_t, signed_sum_t;
#elif WIDE_SUMS
typedef ulong sum_t;
typedef long signed_sum_t;
#else
typedef uint sum_t;
typedef int signed_sum_t;
#endif

// An index or a count in a state. A struct with padding would leave the registers on Mesa, so it is as wide as a value.
#if WIDE_INDICES || WIDE_VALUES || USES_DOUBLE
typedef ulong count_t;
#else
typedef uint count_t;
#endif

#if GIVES_INDEX
typedef index_t result_t;
#elif UNSIGNED_VALUES
typedef sum_t result_t;
#else
typedef signed_sum_t result_t;
#endif

// What a mean of `count` elements divides by, and an exact sum over that, while the sum's top bit is clear.
#define mean_divisor(count, scalars) ((scalars)->divisor != 0 ? (scalars)->divisor : (count))
#define mean_quotient(sum, scalars) ((mul_hi(sum, (sum_t)(scalars)->mean_multiplier) + (sum)) >> (scalars)->mean_shift)

// An element that a softmax's mask leaves out may be anything, and its result is the operation's LEFT_OUT.
#define ADDS_MASK (IS_LAYER && PARTNER_TYPE & FLOATING && !ADDS_PARTNER)
#define is_masked(partner) (PARTNER_TYPE == BOOL ? (partner) == 0 : ADDS_MASK && (partner) == -INFINITY)

// Some elements of one output, in rising order of index.
typedef struct
{
    value_t value[CHUNK], partner[CHUNK];
    index_t index[CHUNK];
    uint present[CHUNK]; // constants in most hot loops, where the tests on them vanish
} chunk_t;

#define EACH_PRESENT(i, chunk)                                                                                         \
    UNROLLED (i, CHUNK)                                                                                                \
        if ((chunk)->present[i])

INLINE uint count_present(const chunk_t *chunk)
{
    uint count = 0;
    UNROLLED (i, CHUNK)
        count += chunk->present[i];
    return count;
}
