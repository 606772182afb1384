#define TERM(element) (element).value
#define BEATS >
#define BEATS_OR_TIES >=
#include "common/position.cl"
