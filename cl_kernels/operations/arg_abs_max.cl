// A complex element's partner is its imaginary part.
#define TERM(value, partner) (minus_magnitude(value) + minus_magnitude(partner))
#define BEATS <
#define BEATS_OR_TIES <=
#include "common/position.cl"
