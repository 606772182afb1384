#include "../engine/chunk.cl"

// The engine divides an exact sum, as only the output's type says how that quotient is rounded.
#if !EXACT
INLINE real_t mean_of(real_t units, real_t unit, index_t divisor)
{
    // The lanes of a pool share one division, where the output is too narrow to show it.
    const real_t quotient = POOLS && SIZE_OF(OUTPUT_TYPE) < 4 ? units * (1 / (real_t)divisor) : units / divisor;
    const real_t mean = quotient * unit;
    // Rounding must not carry a mean of the largest numbers past them.
    const bool all_but_finite = fabs(quotient) * (1 - 32 * REAL_LIMIT(EPSILON)) * unit < INFINITY;
    return unit > 1 && all_but_finite ? clamp(mean, -REAL_LIMIT(MAX), REAL_LIMIT(MAX)) : mean;
}
#define RESULT(units, unit, count, scalars) mean_of(units, unit, mean_divisor(count, scalars))
#endif

#include "sum.cl"
