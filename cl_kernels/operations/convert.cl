// To codes or from them. The output's scale is the `parameter`, so that the engine does not multiply by its inverse.

#include "common/map.cl"
#include "common/quotients.cl"

#define rewrite(summary, value, partner, scalars)                                                                      \
    (OUTPUT_TYPE & QUANTIZED ? steps_in(value, as_real((scalars)->parameter), false) : (value))
