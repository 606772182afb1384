// The engine adds the bias and applies the activation.

#include "common/activations.cl"
#include "common/map.cl"

#define rewrite(summary, value, partner, scalars) (value)
