#define TERM(value, partner) (value)
#define LINEAR
#define RESULT(units, unit, count, scalars) (log(units) + log((real_t)(unit)))
#include "common/summation.cl"
