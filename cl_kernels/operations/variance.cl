#define ZEROS_IN_RESULT(count) 0
#include "common/moments.cl"

#define finish variance_of
