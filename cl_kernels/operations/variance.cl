#define ZEROS_IN_RESULT(count) 0
#include "common/variance.cl"

#define finish variance_of
