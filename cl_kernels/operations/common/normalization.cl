// (x - mean) / sqrt(WITH_EPSILON(spread, epsilon)), from a mean and a spread that are in the scale of a squares_t.
// Unless the operation CENTRES, it has no mean.

#include "squares.cl"

typedef struct
{
    real_t scale, factor;
#if CENTRES
    real_t mean;
#endif
} summary_t;

INLINE void settle_normalization(const squares_t *squares, real_t mean, real_t spread, const scalars_t *scalars,
                                 summary_t *summary)
{
    // A scale in which the larger of the spread and epsilon is of an ordinary size.
    const real_t root_epsilon = as_real(scalars->parameter);
    summary->scale = NEEDS_SCALE ? fmin(squares->scale, inverse_power(root_epsilon)) : 1;
    const real_t ratio = ratio_to(squares, summary->scale), root = root_epsilon * summary->scale;
    summary->factor = rsqrt(WITH_EPSILON(spread * ratio * ratio, fmax(root * root, REAL_LIMIT(MIN))));
#if CENTRES
    summary->mean = mean * ratio;
#endif
}

INLINE real_t rewrite(const summary_t *summary, value_t value, value_t partner, const scalars_t *scalars)
{
#if CENTRES
    return (value * scale_of(summary) - summary->mean) * summary->factor;
#else
    return value * scale_of(summary) * summary->factor;
#endif
}
