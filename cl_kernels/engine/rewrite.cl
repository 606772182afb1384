// A layer's second walk, which writes a result for each element. After a gather it goes backwards: the last round is
// still in registers, so a walk of one round is read once, and the most recent part of a longer one is in the caches.

#include "results.cl"
#include "walk.cl"

// A steady one is in the first vector throughout.
typedef struct
{
    vector_t scale[AHEAD], bias[AHEAD];
} parameters_t;

INLINE void load_parameters(const job_t *job, const walker_t *walker, const step_t *step, bool steady, uint n,
                            parameters_t *parameters)
{
    if (is_touched(SCALE) && SCALE_STEADY == steady)
        load_vector(job, walker, step, SCALE, &parameters->scale[n]);
    if (is_touched(BIAS) && BIAS_STEADY == steady)
        load_vector(job, walker, step, BIAS, &parameters->bias[n]);
}

#if AMPERE
// As encode_real(), for a word of codes. Only floats can bring a NaN.
INLINE uint four_codes(const real_t *reals, const scalars_t *scalars)
{
    float wholes[4];
    UNROLLED (i, 4)
        wholes[i] =
            fma(TAKES_CODES || reals[i] == reals[i] ? (float)reals[i] : 0, scalars->output_factor, WHOLE_ORIGIN) -
            (WHOLE_ORIGIN - scalars->output_zero);
    return four_bytes(wholes);
}
#endif

// To the output or to the sum, which has the input's type.
INLINE void store_reals(const job_t *job, const walker_t *walker, const step_t *step, uint operand, const real_t *reals)
{
    vector_t vector;
    clear_vector(&vector);
    if (size_of(operand) == 2 && is_packed(operand) && (operand == SECOND || OUTPUT_TYPE & FLOATING))
        REPEAT(i, WIDTH / 2,
               vector.word[i] = pair_of(operand == SECOND ? INPUT_TYPE : OUTPUT_TYPE, reals[2 * i], reals[2 * i + 1]));
#if AMPERE && !USES_DOUBLE
    else if (size_of(operand) == 1 && is_packed(operand))
        REPEAT(i, WIDTH / 4, vector.word[i] = four_codes(&reals[4 * i], &job->scalars));
#endif
    else if (SECOND_TYPE && SECOND_TYPE != OUTPUT_TYPE && operand == SECOND)
        REPEAT(i, WIDTH, set_lane(&vector, operand, i, real_to(SECOND_TYPE, reals[i])));
    else
        REPEAT(i, WIDTH, set_lane(&vector, operand, i, encode_real(reals[i], &job->scalars)));
    store_vector(job, walker, step, operand, &vector);
}

// Else all that the gather has worked out from a held vector would be held too.
INLINE void keep_packed(const job_t *job, uint operand, vector_t *vector)
{
    UNROLLED (w, RECOMPUTES && GATHERS && is_touched(operand) ? VECTOR_WORDS : 0)
        vector->word[w] = afresh(job, vector->word[w]);
}

INLINE void load_ahead(const job_t *job, const walker_t *walker, index_t first, uint u, parameters_t *parameters)
{
    step_t step;
    find_step(job, walker, first, u, &step);
    if (step.wanted)
        load_parameters(job, walker, &step, false, u % AHEAD, parameters);
}

// The u-th step of the round from step `first`. A row has one summary for all its lanes, and a sweep one for each.
INLINE void rewrite_step(const job_t *job, const walker_t *walker, round_t *round, index_t first, uint u,
                         const summary_t *summaries, bool one_summary, parameters_t *parameters)
{
    // It is found again, which has freed its registers in between.
    step_t *step = &round->step[u];
    find_step(job, walker, first, u, step);
    if (!step->wanted)
        return;
    // No load can pass a store, so a long row asks for several steps' scale and bias at once.
    if (u % AHEAD == 0)
    {
        load_parameters(job, walker, step, false, 0, parameters);
        REPEAT(n, AHEAD - 1, if (u + n + 1 < UNROLL) load_ahead(job, walker, first, u + n + 1, parameters));
    }
    keep_packed(job, INPUT, &round->input[u]);
    keep_packed(job, PARTNER, &round->partner[u]);
    const vector_t *partner = &round->partner[u];
    vector_t *scale = &parameters->scale[SCALE_STEADY ? 0 : u % AHEAD];
    vector_t *bias = &parameters->bias[BIAS_STEADY ? 0 : u % AHEAD];
    realign_loaded(job, walker, step, SCALE, scale);
    realign_loaded(job, walker, step, BIAS, bias);
    real_t values[WIDTH], results[WIDTH];
    REPEAT(i, WIDTH, values[i] = value_of(job, input_lane(job, &round->input[u], i), lane_of(partner, PARTNER, i)));
#ifdef HAS_ORDINARY_OUTPUTS // which are less work, so one branch serves the vector
    bool ordinary = true;
    REPEAT(i, one_summary ? 1 : WIDTH, ordinary &= is_ordinary(&summaries[i], &job->scalars));
    if (ordinary)
        REPEAT(i, WIDTH,
               results[i] = rewrite_ordinary(&summaries[one_summary ? 0 : i], values[i],
                                             partner_of(lane_of(partner, PARTNER, i)), &job->scalars));
    else
#endif
        REPEAT(i, WIDTH,
               results[i] = rewritten(job, &summaries[one_summary ? 0 : i], values[i], lane_of(partner, PARTNER, i),
                                      lane_of(scale, SCALE, i), lane_of(bias, BIAS, i)));
#if ENDS_EARLY
    REPEAT(i, WIDTH, results[i] = i < present_lanes(walker, step) ? results[i] : LEFT_OUT);
#endif
    store_reals(job, walker, step, OUTPUT, results);
    if (ADDS_PARTNER && is_touched(SECOND))
        store_reals(job, walker, step, SECOND, values);
}

// If the launch has gathered, `round` is the last that it took, and starts at step `last`.
INLINE void rewrite_walk(const job_t *job, const walker_t *walker, round_t *round, index_t last,
                         const summary_t *summaries, bool one_summary)
{
    if (walker->first >= walker->end)
        return;
    parameters_t parameters;
    step_t start;
    start.lanes = walker->lanes;
    EACH_TOUCHED(operand, start.place.in[operand] = walker->start.in[operand]);
    load_parameters(job, walker, &start, true, 0, &parameters);

    index_t n = GATHERS ? afresh(job, last) : walker->first;
    for (bool held = GATHERS;; held = false)
    {
        if (!held)
            load_round(job, walker, n, true, round);
        REPEAT(u, UNROLL, rewrite_step(job, walker, round, n, u, summaries, one_summary, &parameters));
        if (SURE_STEPS > 0 || (GATHERS ? n == walker->first : n + round_length(walker) >= walker->end))
            break;
        n += GATHERS ? -(index_t)round_length(walker) : round_length(walker);
    }
}
