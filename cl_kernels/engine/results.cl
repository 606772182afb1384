// From an accumulator to the bits that are stored.

#define code_of(steps, scalars) saturated_byte(OUTPUT_TYPE, steps, (scalars)->output_zero)

INLINE ulong encode_real(real_t x, const scalars_t *scalars)
{
    if (OUTPUT_TYPE & QUANTIZED)
        return code_of(convert_int_sat_rte(x * scalars->inverse_output_scale), scalars);
    return real_to(OUTPUT_TYPE, x);
}

#ifdef IS_LAYER
INLINE summary_t summarize(const job_t *job, accumulator_t accumulator, place_t place)
{
    summary_t summary;
    summary.settled = settle(accumulator.state, job->geometry->count, job->scalars);
#if SCALE_TYPE && SCALE_ACCESS == STEADY
    summary.scale = real_from(SCALE_TYPE, load_at(job, SCALE, place));
#endif
#if BIAS_TYPE && BIAS_ACCESS == STEADY
    summary.bias = real_from(BIAS_TYPE, load_at(job, BIAS, place));
#endif
    return summary;
}

// The n-th output's summary. After a split, the merge has left it in the workspace.
INLINE summary_t summary_of(const job_t *job, accumulator_t accumulator, index_t n, place_t place)
{
#if GATHERS || defined(GATHERS_NOTHING)
    return summarize(job, accumulator, place);
#else
    return job->workspace[n].summary;
#endif
}

// A layer's result for one element. The bits of a scale or a bias count only if it is walked.
INLINE real_t rewritten(const job_t *job, const summary_t *summary, element_t element, ulong scale, ulong bias)
{
    real_t y = rewrite(summary->settled, element, job->scalars);
#if SCALE_TYPE && SCALE_ACCESS == STEADY
    y *= summary->scale;
#elif SCALE_TYPE
    y *= real_from(SCALE_TYPE, scale);
#endif
#if BIAS_TYPE && BIAS_ACCESS == STEADY
    y += summary->bias;
#elif BIAS_TYPE
    y += real_from(BIAS_TYPE, bias);
#endif
#if defined(BLENDS)
    y = y * as_real(job->scalars->alpha) + as_real(job->scalars->beta);
#elif defined(RELU) || defined(GELU)
    y = activated(y);
#endif
    return y;
}

INLINE ulong rewritten_at(const job_t *job, const summary_t *summary, element_t element, place_t place)
{
    store_at(job, SUM, place, real_to(SUM_TYPE, element.value));
    const ulong scale = is_walked(SCALE) ? load_at(job, SCALE, place) : 0;
    const ulong bias = is_walked(BIAS) ? load_at(job, BIAS, place) : 0;
    return encode_real(rewritten(job, summary, element, scale, bias), job->scalars);
}
#else

#if defined(INTEGER) && !defined(GIVES_INDEX)
// With x = (code - zero) * scale, a sum is scale * sum(code - zero), and a mean or an extreme scales the same way.
// So exact operations work on code - zero, and the output's code is round(result * rescale) + its zero. With equal
// scales that is a division of integers.
INLINE INTEGER_SUM nearest_even(result_t result)
{
    const INTEGER_SUM towards_zero = result.numerator / result.denominator;
    const INTEGER_SUM rest = abs(result.numerator - towards_zero * result.denominator);
    const bool away = rest + (towards_zero & 1) > result.denominator - rest;
    return towards_zero + (away ? (result.numerator < 0 ? -1 : 1) : 0);
}

#define real_value(result) ((real_t)(result).numerator / (real_t)(result).denominator * scalars->input_scale)

INLINE ulong encode(result_t result, const scalars_t *scalars)
{
#if defined(REQUANTIZES)
    return code_of(convert_int_sat_rte((float)result.numerator / (float)result.denominator * scalars->rescale),
                   scalars);
#elif OUTPUT_TYPE & QUANTIZED
    return code_of(convert_int_sat(nearest_even(result)), scalars);
#elif OUTPUT_TYPE & FLOATING
    return encode_real(real_value(result), scalars);
#else
    const long whole = result.numerator / result.denominator;
    return SIZE_OF(OUTPUT_TYPE) == 1 ? saturated_byte(OUTPUT_TYPE, convert_int_sat(whole), 0) : whole;
#endif
}
#else
#define real_value(result) (result)
#define encode encode_real
#endif

// A reduction's result for the output at `place`.
INLINE ulong finished(const job_t *job, accumulator_t accumulator, place_t place)
{
    const scalars_t *scalars = job->scalars;
#ifdef IGNORES_NAN
    const index_t count = accumulator.count;
#else
    const index_t count = job->geometry->count;
#endif
    result_t result = finish(accumulator.state, scalars->divisor != 0 ? scalars->divisor : count);
#if defined(INTEGER) && defined(ZEROS_IN_RESULT) && INPUT_TYPE & QUANTIZED && !defined(GIVES_INDEX)
    result.numerator = result.numerator - (sum_t)ZEROS_IN_RESULT(count) * scalars->input_zero;
#endif
#if defined(GIVES_INDEX)
    return result;
#elif defined(WHOLE_FACTORS)
    return scalars->alpha * (result.numerator / result.denominator) +
           scalars->beta * whole_from(BIAS_TYPE, load_at(job, BIAS, place));
#elif defined(BLENDS)
    real_t source = real_from(BIAS_TYPE, load_at(job, BIAS, place));
    if (BIAS_TYPE & QUANTIZED)
        source = (source - scalars->output_zero) / scalars->inverse_output_scale;
    return encode_real(as_real(scalars->alpha) * real_value(result) + as_real(scalars->beta) * source, scalars);
#else
    return encode(result, scalars);
#endif
}
#endif

// Delivers this group's share of the n-th output: to the workspace in a split, else to its place.
INLINE void deliver(const job_t *job, accumulator_t accumulator, index_t n, place_t place)
{
    if (job->geometry->parts != 1)
        job->workspace[part_number() * job->geometry->outputs + n].accumulator = accumulator;
#ifndef IS_LAYER
    else
        store_at(job, OUTPUT, place, finished(job, accumulator, place));
#endif
}
