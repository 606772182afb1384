#define TERM(element) ((element).value * (element).partner)
#define RESULT(sum, count) (sum)
#include "common/summation.cl"
