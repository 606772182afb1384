#define TERM(element) (sum_t)(element).value
#define RESULT(sum, count) quotient(sum, count)
#define ZEROS_IN_RESULT(count) (count)
#include "common/summation.cl"
