#define TERM(value, partner) (value)
#define BEATS >
#define WORST LOWEST
#define RESULT(term) (term)
#define ZEROS_IN_RESULT(count) 1
#include "common/extreme.cl"
