// How each DataType is stored, and how a stored element becomes a value and a result a stored element.

#define STORED_U8 uchar
#define STORED_S8 char
#define STORED_QASYMM8 uchar
#define STORED_QASYMM8_SIGNED char
#define STORED_U32 uint
#define STORED_S32 int
#define STORED_S64 long
#define STORED_BFLOAT16 ushort
#define STORED_F16 ushort
#define STORED_F32 float
#define STORED_F64 double
#define STORED(type) JOIN(STORED_, type)

typedef STORED(INPUT_TYPE) input_t;
typedef STORED(OUTPUT_TYPE) output_t;

#define from_U8
#define from_S8
#define from_S32
#define from_S64
#define from_F32
#define from_F64
#define to_F32 (float)
#define to_F64 (double)

INLINE float from_F16(ushort bits)
{
    return vload_half(0, (const half *)&bits);
}

INLINE ushort to_F16(float x)
{
    ushort bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return bits;
}

INLINE float from_BFLOAT16(ushort bits)
{
    return as_float((uint)bits << 16);
}

INLINE ushort to_BFLOAT16(float x)
{
    const uint bits = as_uint(x);
    return x != x ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

INLINE value_t decode(input_t stored, const scalars_t *scalars)
{
#if !defined(QUANTIZED_INPUT)
    return JOIN(from_, INPUT_TYPE)(stored);
#elif defined(INTEGER)
    return stored - scalars->input_zero;
#else
    return (stored - scalars->input_zero) * scalars->input_scale;
#endif
}

// With x = (code - zero) * scale, a sum is scale * sum(code - zero), and a mean or an extreme scales the same way.
// So exact operations work on code - zero, and the output's code is round(result * rescale) + its zero. With equal
// scales that is a division of integers.
#ifdef QUANTIZED_OUTPUT
#define BEYOND_ANY_CODE (1 << 24)

#ifdef INTEGER
INLINE SUM divide_to_nearest_even(SUM numerator, SUM denominator)
{
    const SUM towards_zero = numerator / denominator;
    const SUM rest = abs(numerator - towards_zero * denominator);
    const bool away = rest + (towards_zero & 1) > denominator - rest;
    return towards_zero + (away ? (numerator < 0 ? -1 : 1) : 0);
}
#endif

INLINE int output_steps(result_t result, const scalars_t *scalars)
{
#ifdef INTEGER
    if (scalars->input_scale == scalars->output_scale)
        return convert_int_sat(divide_to_nearest_even(result.numerator, result.denominator));
    return convert_int_sat_rte((float)result.numerator / (float)result.denominator * scalars->rescale);
#else
    return convert_int_sat_rte(result / scalars->output_scale);
#endif
}
#endif

INLINE output_t encode(result_t result, const scalars_t *scalars)
{
#if defined(GIVES_INDEX)
    return result;
#elif defined(QUANTIZED_OUTPUT)
    const int steps = clamp(output_steps(result, scalars), -BEYOND_ANY_CODE, BEYOND_ANY_CODE);
    return JOIN(JOIN(convert_, STORED(OUTPUT_TYPE)), _sat)(steps + scalars->output_zero);
#elif defined(INTEGER_OUTPUT)
    return result.numerator / result.denominator;
#elif defined(INTEGER)
    return (real_t)result.numerator / (real_t)result.denominator * scalars->input_scale;
#else
    return JOIN(to_, OUTPUT_TYPE)(result);
#endif
}
