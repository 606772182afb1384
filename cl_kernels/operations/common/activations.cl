// What may follow a bias: RELU, or GELU in its erf form.

#include "powers.cl"

#define rectified(y) ((y) < 0 ? 0 : (y)) // which keeps a NaN

#if defined(RELU)
#define activated rectified
#elif defined(GELU) && defined(USES_DOUBLE)
// 1 + erf would cancel for negative values.
#define activated(y) ((y) == -INFINITY ? 0 : (y) / 2 * erfc((y) * -sqrt(0.5)))
#elif defined(GELU)
// With a = |y|, GELU is RELU less a times the normal distribution's tail beyond a. The tail is
// 2^(p(a / 8 - 1) - falloff * a^2) / 16, where the 16 keeps the power a normal number for as long as the result is one.
// p is a minimax fit for a up to 13.4, and leaves an error of 5e-6, relative. A driver's erfc() is four times the work.
INLINE float activated(float y)
{
    const float terms[] = {0.20104869f,  0.30718574f,  -0.24445799f, -0.3829108f,  0.021187115f,
                           0.29060763f,  -0.09393854f, 0.077764355f, -0.19319578f, 0.2787672f,
                           -0.40487576f, 0.66103685f,  -1.4007883f,  -0.3474694f};
    const float falloff = 0.7213475f, no_tail = 14.5f;
    const float a = fmin(fabs(y), no_tail), square = a * a;
    float p = terms[0];
    UNROLLED (i, 13)
        p = p * (a * 0.125f - 1) + terms[i + 1];
    const float exponent = fma(-falloff, square, p - falloff * fma(a, a, -square));
    return rectified(y) - a * power_of_two(exponent) * 0.0625f;
}
#endif
