#define TERM(value, partner) (sum_t) magnitude_of(value)
#include "common/summation.cl"
