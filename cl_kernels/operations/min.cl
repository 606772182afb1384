#define TERM(x) (x)
#define BEATS <
#define WORST HIGHEST
#include "common/extreme.cl"
