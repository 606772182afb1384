// The sums of the deviations from a pivot and of their squares. Any pivot gives the exact mean and variance, and one
// near the mean keeps them from cancelling, so it follows the mean after each chunk. All are in the squares' scale.
// Integers have a whole pivot and no scale, so that no value is rounded before the pivot is taken from it.

#include "squares.cl"

typedef struct
{
    squares_t squares;
    value_t pivot;
    real_t deviations;
#if WIDE_INDICES && !USES_DOUBLE
    uint filler; // see count_t
#endif
    count_t count;
} state_t;

INLINE void clear(state_t *state)
{
    clear_squares(&state->squares);
    state->pivot = 0;
    state->deviations = 0;
    state->count = 0;
}

#define count_of(state) ((index_t)(state)->count)

#if WHOLE_VALUES
#define in_scale(x, scale) (x)
#define distance_from(pivot, x)                                                                                        \
    (SIZE_OF(INPUT_TYPE) <= 2 ? (real_t)((x) - (pivot))                                                                \
     : (x) < (pivot)          ? -(real_t)((magnitude_t)(pivot) - (x))                                                  \
                              : (real_t)((magnitude_t)(x) - (pivot)))

// A rough distance must not lead past the type's ends.
INLINE value_t moved_by(value_t pivot, real_t distance)
{
    const real_t whole = fmin(rint(fabs(distance)), (real_t)((magnitude_t)-1 / 4 * 3));
    const magnitude_t room = distance < 0 ? (magnitude_t)pivot - LOWEST : (magnitude_t)HIGHEST - pivot;
    const magnitude_t step = min((magnitude_t)whole, room);
    return distance < 0 ? pivot - step : pivot + step;
}
#else
#define in_scale(x, scale) ((x) * (scale))
#define distance_from(pivot, x) ((x) - (pivot))
#define moved_by(pivot, distance) ((pivot) + (distance))
#endif

INLINE void move_to_scale(state_t *state, real_t scale)
{
    const real_t ratio = rescale(&state->squares, scale);
    state->pivot = in_scale(state->pivot, ratio);
    state->deviations *= ratio;
}

// Changes the deviations of `count` elements for a pivot that moves by `shift`. Returns the change in their squares.
INLINE real_t shift_deviations(real_t *deviations, index_t count, real_t shift)
{
    const real_t before = *deviations;
    *deviations -= count * shift;
    return -shift * (before + *deviations);
}

INLINE real_t move_pivot(state_t *state, value_t pivot)
{
    const real_t shift = distance_from(state->pivot, pivot);
    state->pivot = pivot;
    return shift_deviations(&state->deviations, count_of(state), shift);
}

// The pivot need only be near the mean, so a rough division will do.
#define roughly_per(count) native_recip((float)(count))

// An element, or in a long chunk the mean of four, lest an outlier make its squares cancel. Exact for equal elements.
INLINE value_t first_pivot(const chunk_t *chunk, real_t scale)
{
    const value_t *x = chunk->value;
#if CHUNK > 8
    if (chunk->present[0] & chunk->present[1] & chunk->present[2] & chunk->present[3])
#if WHOLE_VALUES
        return hadd(hadd(x[0], x[1]), hadd(x[2], x[3]));
#else
        return ((x[0] * scale + x[1] * scale) + (x[2] * scale + x[3] * scale)) / 4;
#endif
#endif
    value_t first = 0;
    UNROLLED (i, CHUNK)
        first = chunk->present[CHUNK - 1 - i] ? x[CHUNK - 1 - i] : first;
    return in_scale(first, scale);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    move_to_scale(state, scale_for(&state->squares, chunk));
    const real_t scale = scale_of(&state->squares);
    const value_t first = first_pivot(chunk, scale); // under a branch, it would keep PoCL from making vectors
    state->pivot = count_of(state) == 0 ? first : state->pivot;
    real_t sum = NOTHING, squares = NOTHING;
    EACH_PRESENT (i, chunk)
    {
        const real_t deviation = distance_from(state->pivot, in_scale(chunk->value[i], scale));
        sum += deviation;
        squares += deviation * deviation;
    }
    state->deviations += sum;
    state->count = count_of(state) + count_present(chunk);
    const real_t offset = state->deviations * roughly_per(max(count_of(state), (index_t)1));
    squares += move_pivot(state, moved_by(state->pivot, offset));
    add_term(&state->squares.total, squares);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    if (count_of(other) == 0)
        return;
    move_to_scale(state, fmin(state->squares.scale, other->squares.scale));
    const real_t ratio = ratio_to(&other->squares, state->squares.scale);
    const value_t other_pivot = in_scale(other->pivot, ratio);
    const index_t count = count_of(state) + count_of(other);
    const real_t offset = distance_from(state->pivot, other_pivot) * (count_of(other) * roughly_per(count));
    const value_t between = moved_by(state->pivot, offset), pivot = count_of(state) == 0 ? other_pivot : between;
    real_t deviations = other->deviations * ratio;
    const real_t change =
        move_pivot(state, pivot) + shift_deviations(&deviations, count_of(other), distance_from(other_pivot, pivot));
    add_term(&state->squares.total, total_value(&other->squares.total) * (ratio * ratio) + change);
    state->deviations += deviations;
    state->count = count;
}

INLINE real_t scaled_mean(const state_t *state, index_t count)
{
    return state->pivot + state->deviations * (1 / (real_t)count);
}

INLINE real_t scaled_variance(const state_t *state, index_t count)
{
    const real_t per_element = 1 / (real_t)count, offset = state->deviations * per_element;
    const real_t variance = total_value(&state->squares.total) * per_element - offset * offset;
    return variance < 0 ? 0 : variance;
}
