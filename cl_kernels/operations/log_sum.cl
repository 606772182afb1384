#define TERM(value, partner) (value)
#define RESULT(sum) log(sum)
#include "common/summation.cl"
