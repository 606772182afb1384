#define TERM(value, partner) (value)
#define BEATS >
#define BEATS_OR_TIES >=
#define ZEROS_IN_RESULT(count) 1
#include "common/position.cl"
