// The state of a variance: the moments or, in a third of the work, the exact sums of bytes and of their squares.

#include "squares.cl"

#if SIZE_OF(INPUT_TYPE) > 1
#include "moments.cl"
#else
// In words, so that a state that contains it needs no padding.
typedef struct
{
    uint low, high;
} long_t;

typedef struct
{
    long_t sum, squares;
} state_t;

#define long_of(words) upsample((int)(words).high, (words).low)

INLINE void set_long(long_t *words, long value)
{
    words->low = value;
    words->high = value >> 32;
}

INLINE void clear(state_t *state)
{
    set_long(&state->sum, 0);
    set_long(&state->squares, 0);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    int sum = 0, squares = 0;
    EACH_PRESENT (i, chunk)
    {
        sum += chunk->value[i];
        squares += chunk->value[i] * chunk->value[i];
    }
    set_long(&state->sum, long_of(state->sum) + sum);
    set_long(&state->squares, long_of(state->squares) + (uint)squares);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    set_long(&state->sum, long_of(state->sum) + long_of(other->sum));
    set_long(&state->squares, long_of(state->squares) + long_of(other->squares));
}

// Around the whole number that is nearest the mean, at most half of the squares cancel.
INLINE real_t scaled_variance(const state_t *state, index_t count)
{
    const real_t per_element = 1 / (real_t)count;
    const long sum = long_of(state->sum), pivot = convert_int_sat_rte(sum * per_element);
    const long deviations = sum - pivot * (long)count;
    const real_t offset = deviations * per_element, squares = long_of(state->squares) - pivot * (sum + deviations);
    return squares * per_element - offset * offset;
}
#endif

// With the correction that `parameter` holds.
INLINE real_t variance_of(const state_t *state, index_t count, const scalars_t *scalars)
{
    const real_t unit = squares_unit(&state->squares, scalars), correction = as_real(scalars->parameter);
    const real_t corrected = correction == 0 ? 1 : count / fmax(count - correction, (real_t)0);
    return scaled_variance(state, count) * corrected * unit * unit;
}
