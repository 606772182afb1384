#define TERM(element) (sum_t)(element).value
#define RESULT(sum, count) as_result(sum)
#include "common/summation.cl"
