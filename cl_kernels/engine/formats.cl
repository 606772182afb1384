// How each DataType is stored. The engine passes types as constants, so only one branch of each function is compiled.

// A type is its size in bytes, and these bits.
#define SIGNED 0x10
#define FLOATING 0x20
#define QUANTIZED 0x40
#define SIZE_OF(type) ((type) % 0x10)

#define UNKNOWN 0
#define U8 1
#define U32 4
#define S8 (SIGNED | 1)
#define S32 (SIGNED | 4)
#define S64 (SIGNED | 8)
#define QASYMM8 (QUANTIZED | U8)
#define QASYMM8_SIGNED (QUANTIZED | S8)
#define F16 (FLOATING | 2)
#define BFLOAT16 (0x80 | F16)
#define F32 (FLOATING | 4)
#define F64 (FLOATING | 8)

// PoCL's own have branches and calls, which stop its compiler from making vectors of a loop.
#if defined(IN_LOOPS) && defined(__F16C__) && !defined(USES_DOUBLE)
#undef vload_half
#undef vstore_half_rte
// Adding 0 keeps it from comparing the halves themselves, which x86 does one by one.
#define vload_half(offset, from) __builtin_copysignf(__builtin_load_halff(from) + 0, __builtin_load_halff(from))
#define vstore_half_rte(x, offset, to) __builtin_store_halff(x, to)
#endif

INLINE ulong load_bits(uint size, global const uchar *from)
{
    if (size <= 2)
        return size == 1 ? *from : *(global const ushort *)from;
    return size == 4 ? *(global const uint *)from : *(global const ulong *)from;
}

INLINE void store_bits(uint size, global uchar *to, ulong bits)
{
    if (size == 1)
        *to = bits;
    else if (size == 2)
        *(global ushort *)to = bits;
    else if (size == 4)
        *(global uint *)to = bits;
    else
        *(global ulong *)to = bits;
}

#ifdef AMPERE
#include "ampere.cl"
#else
// The i-th byte of a word of the input, with its sign. Passing through char would cost GPUs two more steps.
INLINE long input_byte(uint word, uint i)
{
    return INPUT_TYPE & SIGNED ? (int)(word << (24 - 8 * i)) >> 24 : (int)(word >> 8 * i & 0xff);
}

INLINE uint bfloat16_of(float x)
{
    return x != x ? 0x7fc0 : (as_uint(x) + 0x7fff + (as_uint(x) >> 16 & 1)) >> 16;
}
#define bfloat16_pair(low, high) (bfloat16_of(low) | bfloat16_of(high) << 16)
#endif

INLINE long whole_from(uint type, ulong bits)
{
    if (!(type & SIGNED) || type == S64)
        return bits;
    return type == S32 ? (int)bits : (char)bits;
}

INLINE real_t real_from(uint type, ulong bits)
{
    const ushort half_bits = bits;
    if (type == F16)
        return vload_half(0, (const half *)&half_bits);
    if (type == BFLOAT16 || type == F32)
        return as_float((uint)bits << (type == F32 ? 0 : 16));
    if (SIZE_OF(type) == 8)
        return type == F64 ? as_real(bits) : (real_t)(long)bits;
    return (int)whole_from(type, bits);
}

// Rounding to odd on the way to float keeps a second rounding right.
INLINE float odd_float(real_t x)
{
#ifdef USES_DOUBLE
    return as_float(as_uint(convert_float_rtz(x)) | ((float)x != x));
#else
    return x;
#endif
}

// Two 16-bit floats in a word. GPUs round two halves at once.
INLINE uint pair_of(uint type, float low, float high)
{
    if (type == BFLOAT16)
        return bfloat16_pair(low, high);
    uint pair;
    vstore_half2_rte((float2)(low, high), 0, (half *)&pair);
    return pair;
}

INLINE uint saturated_byte(uint type, int x, int zero)
{
    const int lowest = type & SIGNED ? -128 : 0;
    return (clamp(x, lowest - zero, lowest + 255 - zero) + zero) & (type & SIGNED ? 0xff : -1);
}

// Rounds to nearest even. Integers saturate.
INLINE ulong real_to(uint type, real_t x)
{
    ushort half_bits;
    switch (type)
    {
    case F16:
        vstore_half_rte(x, 0, (half *)&half_bits);
        return half_bits;
    case BFLOAT16:
        return bfloat16_pair(odd_float(x), 0);
    case F32:
        return as_uint((float)x);
    case F64:
        return bits_of(x);
    case S64:
        return convert_long_sat_rte(x);
    default:
        return SIZE_OF(type) == 1 ? saturated_byte(type, convert_int_sat_rte(x), 0) : (uint)convert_int_sat_rte(x);
    }
}
