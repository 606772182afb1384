// The first file of every program: the types and the chunk that operations are written against.
//
// <operand>_TYPE           a DataType's name; UNKNOWN if the operand is not used
// USES_DOUBLE              real_t is double
// INTEGER, INTEGER_SUM     if the arithmetic is exact: the signed types of a value and of a sum
// INDEX                    uint or ulong
// WIDTH, UNROLL, CHUNK     lanes in a vector, vectors in flight, elements in a chunk
// SURE_STEPS               if a walk is built for one round, the steps in it that no work-item lacks; else 0
// AHEAD                    steps whose scale and bias are loaded together
// PARTS_FIRST              1 if the launch's first dimension counts the parts of a split, else 0
// GATHERS, REWRITES        the walks that this launch makes: to reduce elements, and to transform them

// The usual x86 convention passes two floats as a short vector, and a loop that has one is not vectorised.
#if defined(IN_LOOPS) && defined(__x86_64__)
#define INLINE static inline __attribute__((always_inline, ms_abi))
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define UNROLLED(i, count) _Pragma("unroll") for (uint i = 0; i < (count); ++i)
#define ROLLED(i, count) _Pragma("unroll 1") for (uint i = 0; i < (count); ++i)
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#ifdef USES_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real_t;
typedef long real_bits_t;
#define as_real(bits) as_double((long)(bits))
#define bits_of as_long
#define REAL_LIMIT(name) DBL_##name
#else
typedef float real_t;
typedef int real_bits_t;
#define as_real(bits) as_float((int)(bits))
#define bits_of as_int
#define REAL_LIMIT(name) FLT_##name
#endif

#define int32_t int
#define uint32_t uint
#define uint64_t ulong
typedef INDEX index_t;

#include "../arguments.h"
#include "formats.cl"

#ifdef INTEGER
typedef INTEGER value_t;
typedef JOIN(u, INTEGER_SUM) sum_t; // unsigned, so that it wraps
#define HIGHEST ((value_t)((JOIN(u, INTEGER))(-1) >> 1))
#define LOWEST (-HIGHEST - 1)
#define is_nan(x) false
#define minus_magnitude(x) ((x) > 0 ? -(x) : (x)) // unlike the magnitude, it cannot overflow
#else
typedef real_t value_t;
typedef real_t sum_t;
#define HIGHEST ((value_t)INFINITY)
#define LOWEST (-HIGHEST)
#define is_nan(x) ((x) != (x))
#define minus_magnitude(x) (-fabs(x))
#endif

// Structs that go in arrays have no padding, and so no bool: Mesa 22 miscompiles their copies.
typedef struct
{
    value_t value, partner;
    index_t index;
#if SIZE_OF(INPUT_TYPE) == 8 || defined(USES_DOUBLE)
    uint filler;
#endif
} element_t;

// Some elements of one output, in rising order of index.
typedef struct
{
    element_t element[CHUNK];
    uint present; // a bit for each; a constant in the hot loops, where the tests on it vanish
} chunk_t;

#define FIRST_BITS(count) (UINT_MAX >> (32 - (count)))
#define EACH_PRESENT(i, chunk)                                                                                         \
    UNROLLED (i, CHUNK)                                                                                                \
        if ((chunk)->present >> i & 1)

// An exact operation may take codes with their zero point left in. It then defines ZEROS_IN_RESULT(count): how many
// times the engine is to take that out of its result.

// What an operation finishes with. Exact results stay fractions until the output's type says how to round.
#if defined(GIVES_INDEX)
typedef index_t result_t;
#elif defined(INTEGER)
typedef struct
{
    INTEGER_SUM numerator, denominator;
} result_t;

INLINE result_t quotient(sum_t numerator, index_t denominator)
{
    const result_t result = {(INTEGER_SUM)numerator, (INTEGER_SUM)denominator};
    return result;
}
#define as_result(x) quotient(x, 1)
#else
typedef real_t result_t;
#define quotient(numerator, denominator) ((numerator) / (real_t)(denominator))
#define as_result(x) (x)
#endif
