// A complex element's partner is its imaginary part.
#define EXTREME magnitude_t
#define TERM(value, partner) (magnitude_of(value) + magnitude_of(partner))
#define BEATS >
#define BEATS_OR_TIES >=
#include "common/position.cl"
