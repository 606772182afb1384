#define TERM(x) (x)
#define BEATS >
#define WORST LOWEST
#include "common/extreme.cl"
