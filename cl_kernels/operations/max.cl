#define TERM(element) (element).value
#define BEATS >
#define WORST LOWEST
#define RESULT(state) (state)
#define ZEROS_IN_RESULT(count) 1
#include "common/extreme.cl"
