// The first file of every program: the types and the chunk that operations are written against.
//
// INPUT_TYPE, OUTPUT_TYPE  DataType names
// REAL                     float or double
// INTEGER, SUM             if the arithmetic is exact: the signed types of a value and of a sum
// INDEX                    uint or ulong
// WIDTH, UNROLL, CHUNK     elements in a vector, vectors in flight, elements in a chunk

#ifdef USES_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("unroll") for (uint i = 0; i < (count); ++i)
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#define int32_t int
#define uint32_t uint
#define uint64_t ulong
typedef INDEX index_t;
typedef REAL real_t;

#include "../arguments.h"

#ifdef INTEGER
typedef INTEGER value_t;
typedef JOIN(u, SUM) sum_t; // unsigned, so that it wraps
#define HIGHEST ((value_t)((JOIN(u, INTEGER))(-1) >> 1))
#define LOWEST (-HIGHEST - 1)
#else
typedef real_t value_t;
typedef real_t sum_t;
#define HIGHEST ((value_t)INFINITY)
#define LOWEST (-HIGHEST)
#endif

INLINE bool is_nan(value_t x)
{
    return x != x;
}

// Some elements of one output. A work-item meets its elements in rising order of index.
typedef struct
{
    value_t value[CHUNK];
    index_t index[CHUNK];
    uint present; // a bit for each; a constant in the hot loops, where the tests on it vanish
} chunk_t;

#define FIRST_BITS(count) ((1u << (count)) - 1)
#define EACH_PRESENT(i, chunk)                                                                                         \
    UNROLLED (i, CHUNK)                                                                                                \
        if ((chunk)->present >> i & 1)

// What an operation finishes with. Exact results stay fractions until the output's type says how to round.
#if defined(GIVES_INDEX)
typedef index_t result_t;
#elif defined(INTEGER)
typedef struct
{
    SUM numerator, denominator;
} result_t;

INLINE result_t quotient(sum_t numerator, index_t denominator)
{
    const result_t result = {(SUM)numerator, (SUM)denominator};
    return result;
}
#define as_result(x) quotient(x, 1)
#else
typedef real_t result_t;
#define quotient(numerator, denominator) ((numerator) / (real_t)(denominator))
#define as_result(x) (x)
#endif
