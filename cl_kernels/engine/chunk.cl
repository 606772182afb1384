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

#if EXACT
#if WIDE_VALUES
typedef long value_t;
typedef ulong magnitude_t;
#else
typedef int value_t;
typedef uint magnitude_t;
#endif
#if WIDE_SUMS
typedef ulong sum_t; // unsigned, so that it wraps
typedef long signed_sum_t;
#else
typedef uint sum_t;
typedef int signed_sum_t;
#endif
#define HIGHEST ((value_t)((magnitude_t)(-1) >> 1))
#define LOWEST (-HIGHEST - 1)
#define is_nan(x) false
#define minus_magnitude(x) ((x) > 0 ? -(x) : (x)) // unlike the magnitude, it cannot overflow
#else
typedef real_t value_t;
typedef real_t sum_t;
typedef real_t signed_sum_t;
#define HIGHEST ((value_t)INFINITY)
#define LOWEST (-HIGHEST)
#define is_nan(x) ((x) != (x))
#define minus_magnitude(x) (-fabs(x))
#endif

// An index or a count in a state. A struct with padding would leave the registers on Mesa, so it is as wide as a value.
#if WIDE_INDICES || WIDE_VALUES || USES_DOUBLE
typedef ulong count_t;
#else
typedef uint count_t;
#endif

#if GIVES_INDEX
typedef index_t result_t;
#else
typedef signed_sum_t result_t;
#endif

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
