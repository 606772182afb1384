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
        round->step[u].wanted &= first + u * walker->team < end;
    }
}

// One branch serves the whole round, so that no load waits for another.
INLINE void load_operand(const job_t *job, const walker_t *walker, const step_t steps[UNROLL], uint operand,
                         vector_t vectors[UNROLL])
{
    bool whole = true;
    UNROLLED (u, UNROLL)
    {
        vectors[u] = empty_vector();
        whole &= !steps[u].wanted | moves_whole(job, walker, &steps[u], operand);
    }
    if (!is_walked(operand))
        return;
    if (!whole)
    {
        UNROLLED (u, UNROLL)
            vectors[u] = load_lanes(job, walker, &steps[u], operand, steps[u].wanted ? steps[u].lanes : 0);
        return;
    }
    UNROLLED (u, UNROLL)
        if (steps[u].wanted)
            vectors[u] = load_whole(job, walker, &steps[u], operand);
    UNROLLED (u, UNROLL)
        if (access_of(operand) == REALIGNED)
            realign(&vectors[u], misalignment(job, operand, position_of(walker, &steps[u], operand, 0)));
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
    return decode(job, lane_of(&round->input[u], INPUT, i), lane_of(&round->partner[u], PARTNER, i),
                  round->step[u].index + walker->lane_row[i]);
}

#ifdef ALONG_ROWS
// Each vector is a chunk of the one output.
INLINE void gather_round(const job_t *job, const walker_t *walker, const round_t *round, accumulator_t *accumulator)
{
    UNROLLED (u, UNROLL)
    {
        chunk_t chunk;
        UNROLLED (i, WIDTH)
            chunk.element[i] = element_of(job, walker, round, u, i);
        if (round->step[u].wanted)
            accumulate(accumulator, &chunk, ALL_LANES, job->scalars);
    }
}
#else
// Each lane is a chunk of its own output. Lanes that have none gather what they will, and deliver nothing.
INLINE void gather_lanes(const job_t *job, const walker_t *walker, const round_t *round, bool full,
                         accumulator_t accumulators[WIDTH])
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

INLINE void gather_round(const job_t *job, const walker_t *walker, const round_t *round,
                         accumulator_t accumulators[WIDTH])
{
    bool full = !REWRITES; // a layer's one round seldom is, and its program is long enough
    UNROLLED (u, UNROLL)
        full &= round->step[u].wanted & (round->step[u].lanes == walker->lanes);
    if (full)
        gather_lanes(job, walker, round, true, accumulators);
    else
        gather_lanes(job, walker, round, false, accumulators);
}
#endif

#if REWRITES
INLINE void rewrite_round(const job_t *job, const walker_t *walker, const round_t *round,
                          const summary_t summaries[OWNED])
{
    UNROLLED (u, UNROLL)
    {
        const step_t *step = &round->step[u];
        if (!step->wanted)
            continue;
        const vector_t scale = load_vector(job, walker, step, SCALE), bias = load_vector(job, walker, step, BIAS);
        vector_t results = empty_vector(), sums = empty_vector();
        UNROLLED (i, WIDTH)
        {
            const element_t element = element_of(job, walker, round, u, i);
            set_lane(&results, OUTPUT, i,
                     rewritten(job, &summaries[i % OWNED], element, lane_of(&scale, SCALE, i), lane_of(&bias, BIAS, i)));
            if (SUM_TYPE)
                set_lane(&sums, SUM, i, real_to(SUM_TYPE, element.value));
        }
        store_vector(job, walker, step, OUTPUT, &results);
        if (SUM_TYPE)
            store_vector(job, walker, step, SUM, &sums);
    }
}
#endif
