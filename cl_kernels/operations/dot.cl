#define TERM(value, partner) ((value) * (partner))
#define RESULT(sum) (sum)
#include "common/summation.cl"
