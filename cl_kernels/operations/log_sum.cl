#include "common/powers.cl"

#define TERM(value, partner) (value)
#define LINEAR
#define RESULT(units, unit, count, scalars) (logarithm(units) + ((unit) > 1 ? logarithm((real_t)(unit)) : 0))
#include "common/summation.cl"
