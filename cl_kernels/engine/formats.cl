// How each DataType is stored. What depends on a type is a macro, so that only its own branch reaches the optimiser.

#include "language.cl"

// A type is its size in bytes, and these bits.
#define SIGNED 0x10
#define FLOATING 0x20
#define QUANTIZED 0x40
#define SIZE_OF(type) ((type) % 0x10)

#define UNKNOWN 0
#define U8 1
#define U16 2
#define U32 4
#define U64 8
#define BOOL (0x80 | U8)
#define S8 (SIGNED | 1)
#define S16 (SIGNED | 2)
#define S32 (SIGNED | 4)
#define S64 (SIGNED | 8)
#define QASYMM8 (QUANTIZED | U8)
#define QASYMM8_SIGNED (QUANTIZED | S8)
#define QSYMM16 (QUANTIZED | S16)
#define F16 (FLOATING | 2)
#define BFLOAT16 (0x80 | F16)
#define F32 (FLOATING | 4)
#define F64 (FLOATING | 8)

// Of an integer type. The highest is a ulong.
#define HIGHEST_OF(type) ((type) == BOOL ? 1 : ULONG_MAX >> (((type)&SIGNED ? 65 : 64) - 8 * SIZE_OF(type)) % 64)
#define LOWEST_OF(type) ((type)&SIGNED ? -(long)HIGHEST_OF(type) - 1 : 0)

// C lets an object be reached only through its own type or bytes. Memory that is seen in several widths, or as halves,
// is reached through these.
#define PUNNED __attribute__((may_alias))
typedef ushort PUNNED any_ushort;
typedef uint PUNNED any_uint;
typedef ulong PUNNED any_ulong;
typedef uint2 PUNNED any_uint2;
typedef uint4 PUNNED any_uint4;

// PoCL's own have branches and calls, which stop its compiler from making vectors of a loop.
#if (IN_LOOPS || POOLS) && defined(__F16C__) && !USES_DOUBLE
#undef vload_half
#undef vstore_half_rte
#if IS_LAYER && (ADDS_PARTNER || !SECOND_TYPE) // which compares elements only in larger_of()
#define vload_half(offset, from) __builtin_load_halff(from)
#else
// Adding 0 keeps it from comparing the halves themselves, which x86 does one by one.
#define vload_half(offset, from) __builtin_copysignf(__builtin_load_halff(from) + 0, __builtin_load_halff(from))
#endif
#define vstore_half_rte(x, offset, to) __builtin_store_halff(x, to)
#endif

#define load_bits_in(space, size, from)                                                                                \
    ((size) == 1   ? (ulong) * (from)                                                                                  \
     : (size) == 2 ? *(space const any_ushort *)(from)                                                                 \
     : (size) == 4 ? *(space const any_uint *)(from)                                                                   \
                   : *(space const any_ulong *)(from))

#define store_bits_in(space, size, to, bits)                                                                           \
    ((size) == 1   ? (void)(*(to) = (bits))                                                                            \
     : (size) == 2 ? (void)(*(space any_ushort *)(to) = (bits))                                                        \
     : (size) == 4 ? (void)(*(space any_uint *)(to) = (bits))                                                          \
                   : (void)(*(space any_ulong *)(to) = (bits)))

#define load_bits(size, from) load_bits_in(global, size, from)
#define store_bits(size, to, bits) store_bits_in(global, size, to, bits)

// Floats this large are whole numbers, which their last bits hold. So adding it rounds, and converts either way.
#define WHOLE_ORIGIN 0x1.8p23f

#if AMPERE
#include "ampere.cl"
#else
// The i-th byte of a word of the input, with its sign, plus `added`. Passing through char would cost GPUs two more
// steps.
INLINE long input_byte(uint word, uint i, int added)
{
    return added + (INPUT_TYPE & SIGNED ? (int)(word << (24 - 8 * i)) >> 24 : (int)(word >> 8 * i & 0xff));
}

// The word that starts `shift` bits, fewer than 32, into two words.
INLINE uint word_within(uint low, uint high, uint shift)
{
    // LLVM makes a funnel shift of the second form, which Oclgrind, of OpenCL 1.2, cannot run.
#if defined(__OPENCL_VERSION__) && __OPENCL_VERSION__ == 120
    return upsample(high, low) >> shift;
#else
    return low >> shift | high << 1 << (31 - shift);
#endif
}

INLINE uint bfloat16_of(float x)
{
    return x != x ? 0x7fc0 : (as_uint(x) + 0x7fff + (as_uint(x) >> 16 & 1)) >> 16;
}
#define bfloat16_pair(low, high) (bfloat16_of(low) | bfloat16_of(high) << 16)
#define half_pair(low, high) as_uint((ushort2)(to_half(low), to_half(high)))
#define load_passing(from) (*(global const any_uint4 *)(from))
#define store_passing(to, from) (*(global any_uint4 *)(to) = (from))
#endif

#define whole_from(type, bits)                                                                                         \
    (!((type)&SIGNED) || (type) == S64 ? (long)(bits)                                                                  \
     : (type) == S32                   ? (long)(int)(bits)                                                             \
     : SIZE_OF(type) == 2              ? (long)(short)(bits)                                                           \
                                       : (long)(char)(bits))

INLINE float from_half(any_ushort bits)
{
    return vload_half(0, (const half *)&bits);
}

#define real_from(type, bits)                                                                                          \
    ((type) == F16        ? (real_t)from_half(bits)                                                                    \
     : (type) == BFLOAT16 ? (real_t)as_float((uint)(bits) << 16)                                                       \
     : (type) == F32      ? (real_t)as_float((uint)(bits))                                                             \
     : (type) == F64      ? as_real(bits)                                                                              \
     : (type) == U64      ? (real_t)(ulong)(bits)                                                                      \
     : (type) == U32      ? (real_t)(uint)(bits)                                                                       \
     : (type) == BOOL     ? (real_t)((uchar)(bits) != 0)                                                               \
     : (type) == S64      ? (real_t)(long)(bits)                                                                       \
                          : (real_t)(int)whole_from(type, bits))

// Rounding to odd on the way to float keeps a second rounding right.
INLINE float odd_float(real_t x)
{
#if USES_DOUBLE
    return as_float(as_uint(convert_float_rtz(x)) | ((float)x != x));
#else
    return x;
#endif
}

INLINE ushort to_half(real_t x)
{
    any_ushort bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return bits;
}

// Two 16-bit floats in a word.
#define pair_of(type, low, high) ((type) == BFLOAT16 ? bfloat16_pair(low, high) : half_pair(low, high))

// x + zero, saturated to an integer type of up to 16 bits.
#define narrow_to(type, x, zero)                                                                                       \
    (clamp((int)(x), (int)LOWEST_OF(type) - (zero), (int)HIGHEST_OF(type) - (zero)) + (zero) &                         \
     (SIZE_OF(type) == 1 ? 0xff : 0xffff))

// NVIDIA's conversion of a double's NaN is not 0.
#define nearest_int(x) convert_int_sat_rte(USES_DOUBLE && (x) != (x) ? 0 : (x))

// Rounds to nearest even. Integers saturate.
#define real_to(type, x)                                                                                               \
    ((type) == F16        ? (ulong)to_half(x)                                                                          \
     : (type) == BFLOAT16 ? (ulong)bfloat16_pair(odd_float(x), 0)                                                      \
     : (type) == F32      ? (ulong)as_uint((float)(x))                                                                 \
     : (type) == F64      ? (ulong)bits_of(x)                                                                          \
     : (type) == S64      ? (ulong)convert_long_sat_rte(x)                                                             \
     : (type) == U64      ? convert_ulong_sat_rte(x)                                                                   \
     : (type) == U32      ? (ulong)convert_uint_sat_rte(x)                                                             \
     : SIZE_OF(type) <= 2 ? (ulong)narrow_to(type, nearest_int(x), 0)                                                  \
                          : (ulong)(uint)nearest_int(x))
