#define TERM(element) (element).value
#define RESULT(sum, count) log(sum)
#include "common/summation.cl"
