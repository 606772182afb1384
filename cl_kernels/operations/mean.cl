// The engine divides, as only the output's type says how an exact quotient is rounded.
#include "sum.cl"
