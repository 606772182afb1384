#define BEATS >
#define WORST 0
#if EXACT
// Unsigned, to hold the magnitude of the lowest value. Not the minimum of negated values: NVIDIA's assembler drops
// some of those negations.
#define EXTREME magnitude_t
#define TERM(value) ((value) < 0 ? -(magnitude_t)(value) : (magnitude_t)(value))
#define RESULT(term) (OUTPUT_TYPE == INPUT_TYPE ? min(term, (magnitude_t)HIGHEST) : (term))
#else
#define TERM(value) fabs(value)
#define RESULT(term) (term)
#endif
#include "common/extreme.cl"
