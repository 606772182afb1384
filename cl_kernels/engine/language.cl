// The loops and the number types that all other files are written in.
//
// Structs are changed in place, through pointers, and are neither passed nor returned by value. Mesa 25 drops the
// stores to a struct that is copied and then written again. Nor may a struct hold a pointer to private memory, which
// makes Mesa keep what it points to out of the registers; nor a bool, which it would pack into a word with others.

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

// An array stays in registers only if all its subscripts become constants. Mesa unrolls a loop only if its body is
// short and has no loop left in it, so UNROLLED is for those, and REPEAT for any other statement, up to 32 times.
#define UNROLLED(i, count) _Pragma("unroll") for (uint i = 0; i < (count); ++i)
#define ROLLED _Pragma("unroll 1")
// clang-format off
#define REPEAT_1(i, n, count, body) if ((n) < (count)) { const uint i = (n); body; }
#define REPEAT_2(i, n, count, body) REPEAT_1(i, n, count, body) REPEAT_1(i, n + 1, count, body)
#define REPEAT_4(i, n, count, body) REPEAT_2(i, n, count, body) REPEAT_2(i, n + 2, count, body)
#define REPEAT_8(i, n, count, body) REPEAT_4(i, n, count, body) REPEAT_4(i, n + 4, count, body)
#define REPEAT_16(i, n, count, body) REPEAT_8(i, n, count, body) REPEAT_8(i, n + 8, count, body)

// Mesa's front end does not optimise. Its back ends inline everything, and inlining before them would turn each access
// to a struct's first member into a cast, which keeps the struct in memory on an Adreno.
#if (defined(__SPIR32__) || defined(__SPIR64__) || defined(__SPIRV32__) || defined(__SPIRV64__)) && !defined(__OPTIMIZE__)
#define INLINE static
#define REPEAT(i, count, body) do { REPEAT_16(i, 0, count, body) REPEAT_16(i, 16, count, body) } while (0)
#else
#define INLINE static inline __attribute__((always_inline))
#define REPEAT(i, count, body) do { UNROLLED(i, count) { body; } } while (0)
#endif
// clang-format on

#if IN_LOOPS // PoCL's own is never fused
#undef mad
#define mad(a, b, c) ((a) * (b) + (c))
#endif

#if USES_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real_t;
typedef long real_bits_t;
typedef ulong unsigned_bits_t;
#define as_real(bits) as_double((long)(bits))
#define bits_of as_long
#define REAL_LIMIT(name) DBL_##name
#else
typedef float real_t;
typedef int real_bits_t;
typedef uint unsigned_bits_t;
#define as_real(bits) as_float((int)(bits))
#define bits_of as_int
#define REAL_LIMIT(name) FLT_##name
#endif
