#define TERM(element) minus_magnitude((element).value)
#define BEATS <
#define WORST 0
#if defined(INTEGER) && OUTPUT_TYPE == INPUT_TYPE
#define RESULT(state) (-max(state, -HIGHEST)) // saturates
#else
#define RESULT(state) (0 - (sum_t)(state))
#endif
#include "common/extreme.cl"
