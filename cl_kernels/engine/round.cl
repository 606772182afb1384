// A round is the UNROLL steps that a work-item has in flight together.

#include "vectors.cl"

typedef struct
{
    step_t step[UNROLL];
    vector_t input[UNROLL], partner[UNROLL];
} round_t;

INLINE void find_round(const job_t *job, const walker_t *walker, index_t first, index_t end, round_t *round)
{
    UNROLLED (u, UNROLL)
    {
        round->step[u] = find_step(job, walker, first + u * walker->team);
        round->step[u].wanted &= (u < SURE_STEPS) | (first + u * walker->team < end);
    }
}

// One branch serves the whole round, so that no load waits for another.
INLINE void load_operand(const job_t *job, const walker_t *walker, const step_t *steps, uint operand, vector_t *vectors)
{
    bool whole = true;
    UNROLLED (u, UNROLL)
    {
        vectors[u] = empty_vector();
        whole &= !steps[u].wanted | moves_whole(job, walker, &steps[u], operand);
    }
    if (!is_walked(operand))
        return;
    if (whole)
    {
        UNROLLED (u, UNROLL)
            if (steps[u].wanted)
                vectors[u] = load_whole(job, walker, &steps[u], operand);
    }
    else
    {
        UNROLLED (u, UNROLL)
            vectors[u] = load_lanes(job, walker, &steps[u], operand, steps[u].wanted ? steps[u].lanes : 0);
    }
    // After the branches join, or the compiler would cut the first vectors before it asks for the last.
    UNROLLED (u, UNROLL)
        if (access_of(operand) == REALIGNED)
            realign(&vectors[u], whole ? misalignment(job, operand, position_of(walker, &steps[u], operand, 0)) : 0);
}

INLINE void load_round(const job_t *job, const walker_t *walker, round_t *round)
{
    load_operand(job, walker, round->step, INPUT, round->input);
#ifdef COMPLEX_PRODUCT
    UNROLLED (u, UNROLL)
    {
        round->partner[u] = empty_vector();
        if (round->step[u].wanted)
            set_lane(&round->partner[u], PARTNER, 0, load_crossed_partner(job, round->step[u].place));
    }
#else
    load_operand(job, walker, round->step, PARTNER, round->partner);
#endif
}

INLINE element_t element_of(const job_t *job, const walker_t *walker, const round_t *round, uint u, uint i)
{
    return decode(job, input_lane(&round->input[u], i), lane_of(&round->partner[u], PARTNER, i),
                  round->step[u].index + walker->lane_row[i]);
}

#ifdef ALONG_ROWS
#define CHUNK_STEPS (CHUNK / WIDTH)

// Some steps' vectors as one chunk.
INLINE void gather_steps(const job_t *job, const walker_t *walker, const round_t *round, uint first, uint count,
                         accumulator_t *accumulator)
{
    chunk_t chunk;
    UNROLLED (i, CHUNK)
        chunk.element[i] = element_of(job, walker, round, first + min(i / WIDTH, count - 1), i % WIDTH);
    accumulate(accumulator, &chunk, FIRST_BITS(count * WIDTH), job->scalars);
}

INLINE void gather_round(const job_t *job, const walker_t *walker, const round_t *round, accumulator_t *accumulator)
{
    UNROLLED (n, (UNROLL + CHUNK_STEPS - 1) / CHUNK_STEPS)
    {
        const uint first = n * CHUNK_STEPS, count = min((uint)CHUNK_STEPS, UNROLL - first);
        bool whole = true;
        UNROLLED (u, CHUNK_STEPS)
            whole &= round->step[first + min(u, count - 1)].wanted;
        // In a single run, the last step is the first to be missing; in a single round, the only one.
        if (whole)
            gather_steps(job, walker, round, first, count, accumulator);
        else if (RUN_RANK == 0 && SURE_STEPS > 0 && count > 1)
            gather_steps(job, walker, round, first, count - 1, accumulator);
        else
            UNROLLED (u, CHUNK_STEPS)
                if (count > 1 && u + (RUN_RANK == 0) < count && round->step[first + u].wanted)
                    gather_steps(job, walker, round, first + u, 1, accumulator);
    }
}
#else
// Each lane is a chunk of its own output. Lanes that have none gather what they will, and deliver nothing.
INLINE void gather_lanes(const job_t *job, const walker_t *walker, const round_t *round, bool full,
                         accumulator_t *accumulators)
{
    UNROLLED (i, WIDTH)
    {
        chunk_t chunk;
        uint present = 0;
        UNROLLED (u, UNROLL)
        {
            chunk.element[u] = element_of(job, walker, round, u, i);
            present |= (uint)(round->step[u].wanted & has_lane(&round->step[u], i)) << u;
        }
        accumulate(&accumulators[i], &chunk, full ? FIRST_BITS(UNROLL) : present, job->scalars);
    }
}

INLINE void gather_round(const job_t *job, const walker_t *walker, const round_t *round, accumulator_t *accumulators)
{
    // A second copy, without the tests, unless most steps are sure anyway.
    bool full = SURE_STEPS == 0;
    UNROLLED (u, UNROLL)
        full &= round->step[u].wanted & (round->step[u].lanes == walker->lanes);
    if (full)
        gather_lanes(job, walker, round, true, accumulators);
    else
        gather_lanes(job, walker, round, false, accumulators);
}
#endif

#if REWRITES
INLINE void store_reals(const job_t *job, const walker_t *walker, const step_t *step, uint operand, const real_t *reals)
{
    vector_t vector = empty_vector();
    if (size_of(operand) == 2 && is_packed(operand))
        UNROLLED (i, WIDTH / 2)
            vector.word[i] = pair_of(type_of(operand), reals[2 * i], reals[2 * i + 1]);
    else
        UNROLLED (i, WIDTH)
            set_lane(&vector, operand, i, encode_real(reals[i], job->scalars)); // a sum has the output's type
    store_vector(job, walker, step, operand, vector);
}

INLINE void rewrite_round(const job_t *job, const walker_t *walker, const round_t *round, const summary_t *summaries)
{
    vector_t scales[AHEAD], biases[AHEAD];
    UNROLLED (u, UNROLL)
    {
        // No load can pass a store, so a long row asks for several steps' at once. Others have no registers to spare.
        UNROLLED (n, AHEAD > 1 && u % AHEAD == 0 ? min((uint)AHEAD, UNROLL - u) : 0)
        {
            const step_t *later = &round->step[u + n];
            scales[n] = later->wanted ? load_vector(job, walker, later, SCALE) : empty_vector();
            biases[n] = later->wanted ? load_vector(job, walker, later, BIAS) : empty_vector();
        }
        const step_t *step = &round->step[u];
        if (!step->wanted)
            continue;
        const vector_t scale = AHEAD > 1 ? scales[u % AHEAD] : load_vector(job, walker, step, SCALE);
        const vector_t bias = AHEAD > 1 ? biases[u % AHEAD] : load_vector(job, walker, step, BIAS);
        real_t results[WIDTH], sums[WIDTH];
        UNROLLED (i, WIDTH)
        {
            const element_t element = element_of(job, walker, round, u, i);
            results[i] =
                rewritten(job, &summaries[i % OWNED], element, lane_of(&scale, SCALE, i), lane_of(&bias, BIAS, i));
            sums[i] = element.value;
        }
        store_reals(job, walker, step, OUTPUT, results);
        if (SUM_TYPE)
            store_reals(job, walker, step, SUM, sums);
    }
}
#endif
