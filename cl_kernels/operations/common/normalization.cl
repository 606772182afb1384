// (x - mean) / sqrt(WITH_EPSILON(spread, epsilon)), from a mean and a spread that are in the scale of a squares_t.

typedef struct
{
    real_t scale, factor;
#ifdef CENTRES
    real_t mean;
#endif
} settled_t;

INLINE settled_t normalization(squares_t squares, real_t mean, real_t spread, const scalars_t *scalars)
{
    // A scale in which the larger of the spread and epsilon is of an ordinary size.
    const real_t root_epsilon = as_real(scalars->parameter);
    settled_t settled;
    settled.scale = NEEDS_SCALE ? fmin(squares.scale, inverse_power(root_epsilon)) : 1;
    const real_t ratio = rescale(&squares, settled.scale), root = root_epsilon * settled.scale;
    settled.factor = rsqrt(WITH_EPSILON(spread * ratio * ratio, fmax(root * root, REAL_LIMIT(MIN))));
#ifdef CENTRES
    settled.mean = mean * ratio;
#endif
    return settled;
}

INLINE real_t rewrite(settled_t settled, element_t element, const scalars_t *scalars)
{
#ifdef CENTRES
    return (element.value * scale_of(settled) - settled.mean) * settled.factor;
#else
    return element.value * scale_of(settled) * settled.factor;
#endif
}
