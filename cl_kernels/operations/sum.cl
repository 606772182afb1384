#define TERM(value, partner) (sum_t)(value)
#define RESULT(sum) (sum)
#define ZEROS_IN_RESULT(count) (count)
#include "common/summation.cl"
