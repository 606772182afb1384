#define BEATS >
#define WORST 0
#ifdef INTEGER
// Unsigned, to hold the magnitude of the lowest value. Not the minimum of negated values: NVIDIA's assembler drops
// some of those negations.
#define EXTREME JOIN(u, INTEGER)
#define TERM(element) abs((element).value)
#define RESULT(state) (OUTPUT_TYPE == INPUT_TYPE ? min(state, (EXTREME)HIGHEST) : (state))
#else
#define TERM(element) fabs((element).value)
#define RESULT(state) (state)
#endif
#include "common/extreme.cl"
