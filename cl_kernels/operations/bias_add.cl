// A layer with nothing to gather. The engine adds the bias and applies the activation.

#include "common/activations.cl"

typedef char state_t;
typedef real_t settled_t;
#define identity() 0
#define lift(element) 0
#define combine(a, b, scalars) 0
#define settle(state, count, scalars) 0
#define rewrite(settled, element, scalars) (element).value
