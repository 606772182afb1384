#define TERM(element) (sum_t)(element).value
#define RESULT(sum, count) quotient(sum, count)
#include "common/summation.cl"
