#define TERM(value, partner) ((sum_t)(value) * (sum_t)(value))
#include "common/summation.cl"
