// The kernel of every traversal that reads straight from the tensors. A reduction gathers its elements, merges its
// team and delivers. A layer then walks them again, backwards: its last round is still in registers, so a row of one
// round is read once, and the most recent part of a longer one is still in the caches.

#include "round.cl"
#include "team.cl"

// The outputs that a work-item speaks for once its team has merged.
INLINE uint leading(const walker_t *walker)
{
    uint outputs = 0;
    UNROLLED (i, OWNED)
        outputs |= (uint)(walker->working && (walker->lanes >> i & 1) && walker->table_row[i] == 0) << i;
    return outputs;
}

INLINE place_t output_place(const walker_t *walker, uint i)
{
    return moved_by(walker->start, walker->lane[i]);
}

INLINE void merge_team(const job_t *job, const walker_t *walker, accumulator_t accumulators[OWNED])
{
#ifdef TEAMED
    UNROLLED (i, OWNED)
        if (walker->seats >> i & 1)
            job->table[walker->table_row[i] * walker->width + walker->table_column[i]].accumulator = accumulators[i];
    merge_rows(job, walker->height, walker->width);
    UNROLLED (i, OWNED)
        if (leading(walker) >> i & 1)
            accumulators[i] = job->table[walker->table_column[i]].accumulator;
#endif
}

#if !REWRITES
// Delivers the group's share of its outputs: to the workspace in a split, else to their places.
INLINE void deliver(const job_t *job, const walker_t *walker, const accumulator_t accumulators[OWNED])
{
    const step_t step = {walker->start, 0, leading(walker), true};
    if (job->geometry->parts > 1)
    {
        global entry_t *part = job->workspace + (index_t)get_group_id(1) * job->geometry->outputs;
        UNROLLED (i, OWNED)
            if (step.lanes >> i & 1)
                part[walker->output[i]].accumulator = accumulators[i];
        return;
    }
#ifndef IS_LAYER
    if (step.lanes == 0)
        return;
    vector_t results = empty_vector();
    UNROLLED (i, OWNED)
        set_lane(&results, OUTPUT, i, finished(job, accumulators[i], output_place(walker, i)));
    store_vector(job, walker, &step, OUTPUT, &results);
#endif
}
#else
// Gives every member of a team the summaries of its outputs.
INLINE void share_summaries(const job_t *job, const walker_t *walker, const accumulator_t accumulators[OWNED],
                            summary_t summaries[OWNED])
{
#if GATHERS && defined(TEAMED)
    UNROLLED (i, OWNED)
        if (leading(walker) >> i & 1)
            job->table[walker->table_column[i]].summary = summarize(job, accumulators[i], output_place(walker, i));
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    if (!walker->working)
        return;
    UNROLLED (i, OWNED)
    {
        const bool has_output = walker->lanes >> i & 1;
#if GATHERS && defined(TEAMED)
        summaries[i] = job->table[has_output ? walker->table_column[i] : 0].summary;
#elif GATHERS || defined(GATHERS_NOTHING)
        summaries[i] = summarize(job, accumulators[i], output_place(walker, i));
#else
        summaries[i] = job->workspace[has_output ? walker->output[i] : 0].summary;
#endif
    }
}
#endif

kernel void TRAVERSAL(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const walker_t walker = start_walker(&job);
    // A split gives each group along the second dimension a part of the steps.
    const index_t part = (index_t)get_group_id(1) * geometry.part_steps;
    const index_t first = part + walker.member, stride = UNROLL * walker.team;
    const index_t end = walker.working ? min(part + geometry.part_steps, geometry.steps) : 0;
    index_t n = first;
    round_t round;

    accumulator_t accumulators[OWNED];
    UNROLLED (i, OWNED)
        accumulators[i] = empty_accumulator();
#if GATHERS
    for (; n < end; n += stride)
    {
        find_round(&job, &walker, n, end, &round);
        load_round(&job, &walker, &round);
        gather_round(&job, &walker, &round, accumulators);
    }
    gather_edges(&job, &walker, accumulators);
    merge_team(&job, &walker, accumulators);
#endif

#if !REWRITES
    deliver(&job, &walker, accumulators);
#else
    summary_t summaries[OWNED];
    share_summaries(&job, &walker, accumulators, summaries);
    for (bool held = GATHERS; GATHERS ? n > first : n < end; held = false)
    {
        n += GATHERS ? -stride : stride;
        find_round(&job, &walker, GATHERS ? n : n - stride, end, &round);
        if (!held)
            load_round(&job, &walker, &round);
        rewrite_round(&job, &walker, &round, summaries);
    }
    rewrite_edges(&job, &walker, summaries);
#endif
}
