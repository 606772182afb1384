// What may follow a bias.

#include "powers.cl"

#define RELU 1
#define GELU 2
#define GELU_TANH 3
#define SILU 4

#define rectified(y) ((y) < 0 ? 0 : (y)) // which keeps a NaN

#if ACTIVATION == RELU
#define activated rectified
#elif ACTIVATION >= GELU_TANH && USES_DOUBLE
// With the root of the exponential, which itself would underflow before the result does.
INLINE double activated(double y)
{
    const double root = exp(-fabs(y) / 2 * (ACTIVATION == SILU ? 1 : sqrt(8 / M_PI) * (1 + 0.044715 * y * y)));
    return y == -INFINITY ? 0 : (y < 0 ? y * root * root : y) / (1 + root * root);
}
#elif ACTIVATION >= GELU_TANH
// With a = |y| both are RELU less a e / (1 + e), where e = 2^(-a q). For SILU q is log2(e), and else linear + cubic
// a^2. A large exponent magnifies its error, so q is in two parts. It is LIFTed, as the tail below is by 16.
#define LIFT 7
INLINE float activated(float y)
{
#if ACTIVATION == SILU
    const float no_tail = 120, a = fmin(fabs(y), no_tail), q = M_LOG2E_F, rest = 1.93e-08f;
#else
    const float linear = 2.30220819f, linear_rest = 1.29e-08f, cubic = 0.102943242f, cubic_rest = -2.02e-09f,
                no_tail = 11.5f;
    const float a = fmin(fabs(y), no_tail), square = rounded_product(a, a), term = rounded_product(cubic, square);
    const float q = term + linear;
    const float rest = (linear - (q - term)) + linear_rest + product_plus(cubic, square, false, -term) +
                       cubic * product_plus(a, a, false, -square) + cubic_rest * square;
#endif
    const float product = rounded_product(a, q), small = LIFT - product_plus(a, q, false, -product) - a * rest;
    const float e = power_of_two(-1.0f, product, small);
    return rectified(y) - a * e / ((1 << LIFT) + e);
}
#elif ACTIVATION == GELU && USES_DOUBLE
// 1 + erf would cancel for negative values.
#define activated(y) ((y) == -INFINITY ? 0 : (y) / 2 * erfc((y) * -sqrt(0.5)))
#elif ACTIVATION == GELU
// With a = |y|, GELU is RELU less a times the normal distribution's tail beyond a. The tail is
// 2^(p(a / 8 - 1) - falloff * a^2) / 16, where the 16 keeps the power a normal number for as long as the result is one.
// p is a minimax fit for a up to 13.4, and leaves an error of 5e-6, relative. A driver's erfc() is four times the work.
INLINE float activated(float y)
{
    const float falloff = 0.7213475f, no_tail = 14.5f;
    const float a = fmin(fabs(y), no_tail), t = a * 0.125f - 1, square = rounded_product(a, a);
    float p = (((0.20104869f * t + 0.30718574f) * t - 0.24445799f) * t - 0.3829108f) * t + 0.021187115f;
    p = ((((p * t + 0.29060763f) * t - 0.09393854f) * t + 0.077764355f) * t - 0.19319578f) * t + 0.2787672f;
    p = (((p * t - 0.40487576f) * t + 0.66103685f) * t - 1.4007883f) * t - 0.3474694f;
    const float rest = p - falloff * product_plus(a, a, false, -square);
    return rectified(y) - a * power_of_two(-falloff, square, rest) * 0.0625f;
}
#endif
