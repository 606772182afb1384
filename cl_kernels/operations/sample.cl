// Probabilities are whole numbers, so their sums are exact in any order. The host's scalars are the inverse of the
// temperature, in `parameter`; the best element's weight, in `beta`; and top-p times 2^64, or 0 for 1, in `alpha`.

#include "common/ranks.cl"

// A row with a NaN, a +inf or nothing but -inf has no probabilities.
#define is_greedy(job, best) ((job)->scalars.selected == 1 || !(fabs(value_of_key((best).x)) < INFINITY))

// The row's number, or the nearest within [0, 1).
#define uniform_of(job, output) fmin(fmax(as_float((uint)load_at(job, PARTNER, output)), 0.0f), 0x1.fffffep-1f)

// Small weights are rounded up or down as their indices fall, so that the errors of a long row cancel. A uniform number
// of 0 draws the first that has any probability, so all are then rounded up.
INLINE ulong weight_of(const job_t *job, entry_t entry, real_t best_value, float uniform)
{
    const real_t halved = (value_of_key(entry.x) * 0.5f - best_value * 0.5f) * as_real(job->scalars.parameter);
    const real_t weight = exp(2 * halved) * as_real(job->scalars.beta);
    const float dither = uniform == 0 ? 1 : (uint)entry.y * 0x9e3779b9u * 0x1p-32f;
    return weight > 0 ? (ulong)(weight < 0x1p20f ? weight + dither : weight) : 0;
}

// The least weight that the nucleus must have, of this total.
INLINE ulong nucleus_weight(const job_t *job, ulong total)
{
    const ulong share = job->scalars.alpha;
    return share == 0 ? total : mul_hi(total, share) + (total * share != 0);
}

// The least cumulative weight whose share of the total is past the row's uniform number.
INLINE ulong drawn_weight(float uniform, ulong total)
{
    return mul_hi(total, (ulong)(uniform * 0x1p64f)) + 1;
}

// The weight of the entries before the n-th, in the list or by index; and that of all.
INLINE ulong2 weight_before(local const entry_t *list, local const any_ulong *weights, uint count, uint n,
                            bool by_index)
{
    const rank_t index = list[n].y;
    ulong before = 0, all = 0;
#pragma unroll 8
    for (uint other = 0; other < count; ++other)
    {
        before += (by_index ? list[other].y < index : other < n) ? weights[other] : 0;
        all += weights[other];
    }
    return (ulong2)(before, all);
}

// As top_k's. The list is so short that each entry adds up the others for itself.
INLINE void conclude(const job_t *job, const place_t *output, local const entry_t *list, uint count,
                     local entry_t *spare)
{
    local any_ulong *weights = (local any_ulong *)spare, *kept = weights + count;
    const float uniform = uniform_of(job, output);
    const entry_t best = list[0];
    const bool greedy = is_greedy(job, best);
    count = greedy ? 1 : min((ulong)count, job->scalars.selected);
    EACH_ENTRY (n, count)
        weights[n] = greedy ? 1 : weight_of(job, list[n], value_of_key(best.x), uniform);
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_ENTRY (n, count)
    {
        const ulong2 sums = weight_before(list, weights, count, n, false);
        kept[n] = sums.x < nucleus_weight(job, sums.y) ? weights[n] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_ENTRY (n, count)
    {
        const ulong2 sums = weight_before(list, kept, count, n, true);
        const ulong drawn = drawn_weight(uniform, sums.y);
        if (sums.x < drawn && drawn <= sums.x + kept[n])
            store_at(job, OUTPUT, output, list[n].y);
    }
}

#if HELD_RANKS
// The drawn index is found a bit at a time: it is the last before which the weight is not yet enough.
INLINE void conclude_alone(const job_t *job, const place_t *output, const entry_t *list)
{
    const float uniform = uniform_of(job, output);
    const uint count = min((ulong)work_of(job)->count, job->scalars.selected);
    ulong weights[HELD_RANKS], total = 0, kept = 0;
    EACH_HELD(n, total += weights[n] = n < count ? weight_of(job, list[n], value_of_key(list[0].x), uniform) : 0);
    const ulong nucleus = nucleus_weight(job, total);
    UNROLLED (n, HELD_RANKS)
        kept += weights[n] = kept < nucleus ? weights[n] : 0;
    const ulong drawn = drawn_weight(uniform, kept);
    index_t index = 0;
    for (index_t bit = (index_t)1 << (8 * sizeof(index_t) - 1 - clz(work_of(job)->count)); bit > 0; bit /= 2)
    {
        ulong before = 0;
        UNROLLED (n, HELD_RANKS)
            before += list[n].y < index + bit ? weights[n] : 0;
        index += before < drawn ? bit : 0;
    }
    store_at(job, OUTPUT, output, is_greedy(job, list[0]) ? list[0].y : index);
}
#endif
