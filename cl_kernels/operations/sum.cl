#define TERM(element) (sum_t)(element).value
#define RESULT(sum, count) as_result(sum)
#define ZEROS_IN_RESULT(count) (count)
#include "common/summation.cl"
