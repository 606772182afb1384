// A sum of squares that neither overflows nor underflows: values are first multiplied by a power of two, which
// shrinks when a much larger one arrives.

#include "powers.cl"
#include "total.cl"

// The squares of halves and of integers all fit, so codes are taken IN_STEPS.
#define NEEDS_SCALE (INPUT_TYPE & FLOATING && INPUT_TYPE != F16)
#define IN_STEPS
#define HEADROOM 65536

typedef struct
{
    total_t total;
    real_t scale;
} squares_t;

#define scale_of(squares) (NEEDS_SCALE ? (squares)->scale : 1)
// What the values that were squared count in.
#if NEEDS_SCALE
#define squares_unit(squares, scalars) inverse_power((squares)->scale)
#else
#define squares_unit(squares, scalars) ((scalars)->input_scale)
#endif

INLINE void clear_squares(squares_t *squares)
{
    clear_total(&squares->total);
    squares->scale = 1 / REAL_LIMIT(MIN);
}

INLINE real_t scale_for(const squares_t *squares, const chunk_t *chunk)
{
    real_t largest = 0;
    EACH_PRESENT (i, chunk)
        largest = larger_of(largest, fabs((real_t)chunk->value[i]));
    return largest * squares->scale > HEADROOM ? inverse_power(largest) : squares->scale;
}

// What values are multiplied by, to go from the squares' scale to one that is no larger.
INLINE real_t ratio_to(const squares_t *squares, real_t scale)
{
    return NEEDS_SCALE ? scale * inverse_power(squares->scale) : 1;
}

// Moves to such a scale, and returns that ratio.
INLINE real_t rescale(squares_t *squares, real_t scale)
{
    const real_t ratio = ratio_to(squares, scale);
    if (NEEDS_SCALE)
    {
        multiply_total(&squares->total, ratio * ratio);
        squares->scale = scale;
    }
    return ratio;
}
