// From an accumulator to the bits that are stored.

#include "elements.cl"

#define code_of(steps, scalars) narrow_to(OUTPUT_TYPE, steps, (scalars)->output_zero)

INLINE ulong encode_real(real_t x, const scalars_t *scalars)
{
    const real_t steps = USES_DOUBLE ? x / scalars->output_factor : x * scalars->output_factor;
    return OUTPUT_TYPE & QUANTIZED ? code_of(nearest_int(steps), scalars) : real_to(OUTPUT_TYPE, x);
}

#if IS_LAYER
// Of the n-th output. If the operation has results for each output too, one work-item `reports` them.
INLINE void summarize(const job_t *job, const accumulator_t *accumulator, index_t n, bool reports, summary_t *summary)
{
    settle(&accumulator->state, work_of(job)->count, &job->scalars, summary);
#if SECOND_ACCESS && !ADDS_PARTNER
    if (!reports)
        return;
    place_t place;
    find_output(job, n, &place);
    store_at(job, SECOND, &place, second_reported(summary));
#if THIRD_ACCESS
    store_at(job, THIRD, &place, third_reported(summary));
#endif
#endif
}

typedef summary_t PUNNED any_summary_t; // in an accumulator's place
#define summary_in_workspace(job, n) (*(global any_summary_t *)&(job)->workspace[n])
#define summary_in_scratch(job, n)                                                                                     \
    (((local any_summary_t *)((job)->scratch + work_of(job)->spare_start))[(n) - (job)->first_summary])

// The n-th output's summary: from the accumulator or, after a split, as the merge has left it.
INLINE void find_summary(const job_t *job, const accumulator_t *accumulator, index_t n, bool reports,
                         summary_t *summary)
{
    if (MERGES_FIRST)
        *summary = summary_in_scratch(job, n);
    else if (HAS_WORKSPACE)
        *summary = summary_in_workspace(job, n);
    else
        summarize(job, accumulator, n, reports, summary);
}

// A layer's result for one element. The last three are bits.
INLINE real_t rewritten(const job_t *job, const summary_t *summary, value_t value, ulong partner, ulong scale,
                        ulong bias)
{
    real_t y = rewrite(summary, value, partner_of(partner), &job->scalars);
    if (SCALE_TYPE && BIAS_TYPE)
        y = y * real_from(SCALE_TYPE, scale) + real_from(BIAS_TYPE, bias);
    else if (SCALE_TYPE)
        y *= real_from(SCALE_TYPE, scale);
    else if (BIAS_TYPE)
        y += real_from(BIAS_TYPE, bias);
#if BLENDS
    y = y * as_real(job->scalars.alpha) + as_real(job->scalars.beta);
#elif ACTIVATION
    y = activated(y);
#endif
    return y;
}

INLINE void rewrite_element(const job_t *job, const summary_t *summary, const place_t *place)
{
    const ulong partner = load_partner(job, place);
    const value_t value = value_of(job, widened(job, load_at(job, INPUT, place)), partner);
    const real_t y = rewritten(job, summary, value, partner, load_at(job, SCALE, place), load_at(job, BIAS, place));
    if (ADDS_PARTNER)
        store_at(job, SECOND, place, real_to(SECOND_TYPE, value));
    store_at(job, OUTPUT, place, encode_real(y, &job->scalars));
}
#else

#if EXACT && !GIVES_INDEX
// With x = (code - zero) * scale, a sum is scale * sum(code - zero), and a mean or an extreme scales the same way.
// So exact operations work on code - zero, and the output's code is round(result * rescale) + its zero. With equal
// scales that is a division of integers: to nearest even for a code, and else towards zero.
INLINE result_t whole_quotient(result_t total, sum_t divisor, const scalars_t *scalars)
{
    if (!AVERAGES)
        return total;
    if (FEW_TERMS) // Rounding to 512ths makes a half or a whole number exact, and carries no other quotient to one.
    {
        const float quotient = mad((float)total, 1 / (float)divisor, 0x1.8p14f) - 0x1.8p14f;
        return OUTPUT_TYPE & QUANTIZED ? convert_int_rte(quotient) : (int)quotient;
    }
    const sum_t magnitude = total < 0 ? -(sum_t)total : (sum_t)total;
    sum_t quotient = POOLS ? magnitude / divisor : mean_quotient(magnitude, scalars);
    const sum_t rest = magnitude - quotient * divisor;
    if (OUTPUT_TYPE & QUANTIZED)
        quotient += rest + (quotient & 1) > divisor - rest;
    return total < 0 ? -quotient : quotient;
}
#endif

// The bits of a reduction's result over `count` elements. `source` has those of what it adds beta times.
INLINE ulong encoded(const job_t *job, result_t result, index_t count, ulong source)
{
    const scalars_t *scalars = &job->scalars;
#if GIVES_INDEX
    return result;
#else
#if EXACT && defined(ZEROS_IN_RESULT) && INPUT_TYPE & QUANTIZED
    result = result - (sum_t)ZEROS_IN_RESULT(count) * scalars->input_zero;
#endif
    const index_t divisor = POOLS ? job->counted : mean_divisor(count, scalars);
    const real_t unscaled = AVERAGES ? (real_t)result / (real_t)divisor : (real_t)result;
    const real_t real = EXACT ? unscaled * scalars->input_scale : unscaled;
#if WHOLE_FACTORS
    return scalars->alpha * whole_quotient(result, divisor, scalars) + scalars->beta * whole_from(BIAS_TYPE, source);
#elif BLENDS
    real_t added = real_from(BIAS_TYPE, source);
    if (BIAS_TYPE & QUANTIZED)
        added = USES_DOUBLE ? (added - scalars->output_zero) * scalars->output_factor
                            : (added - scalars->output_zero) / scalars->output_factor;
    return encode_real(as_real(scalars->alpha) * real + as_real(scalars->beta) * added, scalars);
#elif !EXACT || OUTPUT_TYPE & FLOATING
    return encode_real(real, scalars);
#elif REQUANTIZES
    return code_of(convert_int_sat_rte(unscaled * scalars->rescale), scalars);
#else
    const result_t whole = whole_quotient(result, divisor, scalars);
    return SIZE_OF(OUTPUT_TYPE) <= 2 ? code_of(convert_int_sat(whole), scalars) : (ulong)(long)whole;
#endif
#endif
}

#if IGNORES_NAN
#define count_in(job, accumulator) ((index_t)(accumulator)->count)
#else
#define count_in(job, accumulator) (POOLS ? (job)->present : work_of(job)->count)
#endif

INLINE ulong finished(const job_t *job, const accumulator_t *accumulator, ulong source)
{
    const index_t count = count_in(job, accumulator);
    return encoded(job, finish(&accumulator->state, POOLS ? job->counted : count, &job->scalars), count, source);
}

// An operation with two results has a SECOND_RESULT like its first, or else second_bits().
INLINE ulong second_finished(const job_t *job, const accumulator_t *accumulator)
{
    const index_t count = count_in(job, accumulator);
#if !SECOND_TYPE || GIVES_INDEX
    return 0;
#elif defined(SECOND_RESULT)
    return encoded(job, SECOND_RESULT(&accumulator->state, count), count, 0);
#else
    return second_bits(&accumulator->state, count, &job->scalars);
#endif
}
#endif

// Stores what all the elements of the n-th output give. A layer's summary waits in the workspace for its map.
INLINE void store_result(const job_t *job, const accumulator_t *accumulator, index_t n)
{
#if IS_LAYER
    summary_t summary;
    summarize(job, accumulator, n, true, &summary);
    if (HAS_WORKSPACE)
        summary_in_workspace(job, n) = summary;
#else
    place_t place;
    find_output(job, n, &place);
    store_at(job, OUTPUT, &place, finished(job, accumulator, load_at(job, BIAS, &place)));
    store_at(job, SECOND, &place, second_finished(job, accumulator));
#endif
}

// Hands on what this group has gathered for the n-th output: in a split to the merge, else to the output.
INLINE void deliver(const job_t *job, const accumulator_t *accumulator, index_t n)
{
    if (HAS_WORKSPACE)
        job->workspace[part_number() * work_of(job)->outputs + n] = *accumulator;
    else
        store_result(job, accumulator, n);
}
