#define TERM(x) (x)
#define BEATS >
#define BEATS_OR_TIES >=
#include "common/position.cl"
