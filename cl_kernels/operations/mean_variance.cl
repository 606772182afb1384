// The two operations side by side, under other names. The moments' own mean would not be exact for integers, nor
// infinite where an element is. A quantized variance has the inverse of its scale in `alpha`, and its zero in `beta`.

#define state_t sum_state_t
#define clear clear_sum
#define absorb absorb_sum
#define combine combine_sum
#define finish finish_mean
#include "mean.cl"
#undef state_t
#undef clear
#undef absorb
#undef combine
#undef finish

#define state_t moments_t
#define clear clear_moments
#define absorb absorb_moments
#define combine combine_moments
#include "common/variance.cl"
#undef state_t
#undef clear
#undef absorb
#undef combine

typedef struct
{
    sum_state_t sum;
    moments_t moments;
} state_t;

INLINE void clear(state_t *state)
{
    clear_sum(&state->sum);
    clear_moments(&state->moments);
}

INLINE void absorb(state_t *state, const chunk_t *chunk, const scalars_t *scalars)
{
    absorb_sum(&state->sum, chunk, scalars);
    absorb_moments(&state->moments, chunk, scalars);
}

INLINE void combine(state_t *state, const state_t *other, const scalars_t *scalars)
{
    combine_sum(&state->sum, &other->sum, scalars);
    combine_moments(&state->moments, &other->moments, scalars);
}

#define finish(state, count, scalars) finish_mean(&(state)->sum, count, scalars)

INLINE ulong second_bits(const state_t *state, index_t count, const scalars_t *scalars)
{
    const real_t variance = variance_of(&state->moments, count, scalars);
    return SECOND_TYPE & QUANTIZED
               ? narrow_to(SECOND_TYPE, nearest_int(variance * as_real(scalars->alpha)), (int)scalars->beta)
               : real_to(SECOND_TYPE, variance);
}
