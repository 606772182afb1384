#define TERM(element) (element).value
#define BEATS >
#define WORST LOWEST
#define RESULT(state) (state)
#include "common/extreme.cl"
