// A complex element's partner is its imaginary part.
#define TERM(element) (minus_magnitude((element).value) + minus_magnitude((element).partner))
#define BEATS <
#define BEATS_OR_TIES <=
#include "common/position.cl"
