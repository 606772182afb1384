#define TERM(value, partner) ((sum_t)(value) * (sum_t)(value))
#define RESULT(sum) (sum)
#include "common/summation.cl"
