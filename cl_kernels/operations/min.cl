#define TERM(element) (element).value
#define BEATS <
#define WORST HIGHEST
#define RESULT(state) (state)
#include "common/extreme.cl"
