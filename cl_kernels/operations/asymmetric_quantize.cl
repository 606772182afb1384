// ONNX's DynamicQuantizeLinear, for each output.

#include "min_max.cl"

#include "common/quotients.cl"

typedef struct
{
    float scale, zero;
} summary_t;

INLINE void settle(const state_t *state, index_t count, const scalars_t *scalars, summary_t *summary)
{
    const float low = state->least > 0 ? 0 : state->least, high = state->greatest < 0 ? 0 : state->greatest;
    const float scale =
        high - low < INFINITY ? divided_by_small(high - low, 255) : 2 * divided_by_small(high * 0.5f - low * 0.5f, 255);
    summary->scale = scale == 0 ? 1 : scale;
    summary->zero = real_to(U8, (real_t)steps_in(-low, summary->scale, true));
}

#define rewrite(summary, value, partner, scalars) (rint(steps_in(value, (summary)->scale, true)) + (summary)->zero)
#define second_reported(summary) as_uint((summary)->scale)
#define third_reported(summary) (uint)(summary)->zero
