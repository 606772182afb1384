// The sums of the deviations from a pivot and of their squares. Any pivot gives the exact mean and variance, and one
// near the mean keeps them from cancelling, so it follows the mean after each chunk. All are in the squares' scale.

#include "squares.cl"

typedef struct
{
    squares_t squares;
    real_t pivot, deviations;
    index_t count;
} state_t;

INLINE state_t identity(void)
{
    const state_t state = {no_squares(), 0, 0, 0};
    return state;
}

INLINE state_t in_scale(state_t state, real_t scale)
{
    const real_t ratio = rescale(&state.squares, scale);
    state.pivot *= ratio;
    state.deviations *= ratio;
    return state;
}

// Moves the pivot, and returns by how much that changes the sum of squares.
INLINE real_t move_pivot(state_t *state, real_t pivot)
{
    const real_t shift = pivot - state->pivot, before = state->deviations;
    state->pivot = pivot;
    state->deviations -= state->count * shift;
    return -shift * (before + state->deviations);
}

// The pivot need only be near the mean, so a rough division will do.
#define roughly_per(count) native_recip((float)(count))

INLINE state_t combine(state_t a, state_t b, const scalars_t *scalars)
{
    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    const real_t scale = fmin(a.squares.scale, b.squares.scale);
    a = in_scale(a, scale);
    b = in_scale(b, scale);
    const real_t pivot = a.pivot + (b.pivot - a.pivot) * (b.count * roughly_per(a.count + b.count));
    const real_t change = move_pivot(&a, pivot) + move_pivot(&b, pivot);
    a.squares.total = total_add(a.squares.total, total_value(b.squares.total) + change);
    a.deviations += b.deviations;
    a.count += b.count;
    return a;
}

// An element, or in a long chunk the mean of four, lest an outlier make its squares cancel. Exact for equal elements.
INLINE real_t first_pivot(const chunk_t *chunk, real_t scale)
{
    const element_t *x = chunk->element;
#if CHUNK > 8
    if (chunk->present % 16 == 15)
        return ((x[0].value * scale + x[1].value * scale) + (x[2].value * scale + x[3].value * scale)) / 4;
#endif
    real_t first = 0;
    UNROLLED (i, CHUNK)
        if (chunk->present >> (CHUNK - 1 - i) & 1)
            first = x[CHUNK - 1 - i].value;
    return first * scale;
}

#define OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    state = in_scale(state, scale_for(state.squares, chunk));
    const real_t scale = scale_of(state.squares);
    if (state.count == 0)
        state.pivot = first_pivot(chunk, scale);
    real_t sum = 0, squares = 0;
    EACH_PRESENT (i, chunk)
    {
        const real_t deviation = chunk->element[i].value * scale - state.pivot;
        sum += deviation;
        squares += deviation * deviation;
    }
    state.deviations += sum;
    state.count += popcount(chunk->present);
    squares += move_pivot(&state, state.pivot + state.deviations * roughly_per(max(state.count, (index_t)1)));
    state.squares.total = total_add(state.squares.total, squares);
    return state;
}

INLINE real_t scaled_mean(state_t state, index_t count)
{
    return state.pivot + state.deviations * (1 / (real_t)count);
}

INLINE real_t scaled_variance(state_t state, index_t count)
{
    const real_t per_element = 1 / (real_t)count, offset = state.deviations * per_element;
    const real_t variance = total_value(state.squares.total) * per_element - offset * offset;
    return variance < 0 ? 0 : variance;
}
