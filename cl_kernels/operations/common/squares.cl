// A sum of squares that neither overflows nor underflows: values are first multiplied by a power of two, which
// shrinks when a much larger one arrives.

#include "powers.cl"
#include "total.cl"

#define NEEDS_SCALE (INPUT_TYPE != F16) // whose squares all fit
#define HEADROOM 65536

typedef struct
{
    total_t total;
    real_t scale;
} squares_t;

#define scale_of(squares) (NEEDS_SCALE ? (squares).scale : 1)

INLINE squares_t no_squares(void)
{
    const squares_t squares = {total_of(0), 1 / REAL_LIMIT(MIN)};
    return squares;
}

INLINE real_t scale_for(squares_t squares, const chunk_t *chunk)
{
    real_t largest = 0;
    EACH_PRESENT (i, chunk)
        largest = fmax(largest, fabs(chunk->element[i].value));
    return largest * squares.scale > HEADROOM ? inverse_power(largest) : squares.scale;
}

// Moves to a scale that is no larger. Returns what values are to be multiplied by.
INLINE real_t rescale(squares_t *squares, real_t scale)
{
    if (!NEEDS_SCALE)
        return 1;
    const real_t ratio = scale * inverse_power(squares->scale);
    squares->total = total_times(squares->total, ratio * ratio);
    squares->scale = scale;
    return ratio;
}
