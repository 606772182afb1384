#define TERM(value, partner) ((value) * (partner))
#define LINEAR
#include "common/summation.cl"
