#define EXTREME magnitude_t
#define TERM(value, partner) magnitude_of(value)
#define BEATS >
#define WORST 0
#define RESULT(term)                                                                                                   \
    (OUTPUT_TYPE == INPUT_TYPE && !(INPUT_TYPE & QUANTIZED) && (term) > (magnitude_t)HIGHEST ? (magnitude_t)HIGHEST    \
                                                                                             : (term))
#include "common/extreme.cl"
