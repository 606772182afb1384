#define TERM(value, partner) (-(sum_t)minus_magnitude(value))
#define RESULT(sum) (sum)
#include "common/summation.cl"
