// Symmetric codes, with a scale for each output.

#include "abs_max.cl"
#include "common/quotients.cl"

typedef float summary_t;

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    const float scale = divided_by_small((float)*state, 127);
    *summary = scale == 0 ? 1 : scale;
}

#define rewrite(summary, value, partner, scalars) steps_in(value, *(summary), true)
#define second_reported(summary) as_uint(*(summary))
