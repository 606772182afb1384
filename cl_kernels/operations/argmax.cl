#define TERM(value, partner) (value)
#define BEATS >
#define BEATS_OR_TIES >=
#define ZEROS_IN_RESULT(count) 0
#include "common/position.cl"
