#define TERM(value, partner) (sum_t)(value)
#define LINEAR
#define ZEROS_IN_RESULT(count) (count)
#include "common/summation.cl"
