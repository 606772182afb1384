// The kernel of every traversal that reads straight from the tensors. A reduction gathers its elements, merges its
// team and delivers. A layer then walks them again, backwards: its last round is still in registers, so a row of one
// round is read once, and the most recent part of a longer one is still in the caches.

#include "round.cl"
#include "team.cl"

INLINE void merge_team(const job_t *job, const walker_t *walker, const accumulator_t *accumulators)
{
#ifdef TEAMED
    UNROLLED (i, OWNED)
    {
        const seat_t seat = find_seat(job, walker, i);
        if (seat.in_table)
            job->table[seat.row * walker->width + seat.column + seat.displacement].accumulator = accumulators[i];
    }
    merge_rows(job, walker->height, walker->width);
#endif
}

// The lanes that a work-item finishes. A merged team shares them out; registers have no subscripts for that.
#ifdef TEAMED
#define EACH_OWNED(i) _Pragma("unroll 1") for (uint i = walker->member; i < OWNED; i += max(walker->team, 1u))
#define whole_of(seat, own) job->table[(seat).column].accumulator
#else
#define EACH_OWNED(i) UNROLLED (i, OWNED)
#define whole_of(seat, own) (own)
#endif

// Of the lanes that are folded onto one output, the first speaks for it.
#define leads(seat) ((seat).has_output && (seat).row == walker->member * job->geometry->fold.value)

#if !REWRITES
INLINE void deliver_lanes(const job_t *job, const walker_t *walker, const accumulator_t *accumulators)
{
#if !defined(IS_LAYER) && !defined(TEAMED) && OUTPUT_ACCESS >= ALIGNED
    if (job->geometry->parts == 1)
    {
        if (!leads(find_seat(job, walker, 0)))
            return;
        vector_t results = empty_vector();
        UNROLLED (i, OWNED)
            set_lane(&results, OUTPUT, i, finished(job, accumulators[i], find_seat(job, walker, i).place));
        const step_t step = {walker->start, 0, walker->lanes, true};
        store_vector(job, walker, &step, OUTPUT, results);
        return;
    }
#endif
    EACH_OWNED (i)
    {
        const seat_t seat = find_seat(job, walker, i);
        if (leads(seat))
            deliver(job, whole_of(seat, accumulators[i]), seat.output, seat.place);
    }
}
#else
// Gives every member of a team the summaries of its outputs.
INLINE void share_summaries(const job_t *job, const walker_t *walker, const accumulator_t *accumulators,
                            summary_t *summaries)
{
#if defined(TEAMED) && OWNED > 1 // else each member may as well work its one out
    EACH_OWNED (i)
    {
        const seat_t seat = find_seat(job, walker, i);
        if (leads(seat))
            job->table[seat.column].summary = summarize(job, job->table[seat.column].accumulator, seat.place);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    if (!walker->working)
        return;
    UNROLLED (i, OWNED)
    {
        const seat_t seat = find_seat(job, walker, i);
#if defined(TEAMED) && OWNED > 1
        summaries[i] = job->table[seat.has_output ? seat.column : 0].summary;
#else
        summaries[i] = summary_of(job, whole_of(seat, accumulators[i]), seat.has_output ? seat.output : 0, seat.place);
#endif
    }
}
#endif

kernel void TRAVERSAL(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const walker_t walker = start_walker(&job);
    const index_t part = part_number() * geometry.part_steps;
    const index_t first = part + walker.member, stride = UNROLL * walker.team;
    const index_t end = walker.working ? min(part + geometry.part_steps, walker.steps) : 0;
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
        if (SURE_STEPS > 0)
            break;
    }
    gather_edges(&job, &walker, accumulators);
    merge_team(&job, &walker, accumulators);
#endif

#if !REWRITES
    deliver_lanes(&job, &walker, accumulators);
#else
    summary_t summaries[OWNED];
    share_summaries(&job, &walker, accumulators, summaries);
#if SURE_STEPS > 0
    if (first < end)
        rewrite_round(&job, &walker, &round, summaries);
#else
    for (bool held = GATHERS; GATHERS ? n > first : n < end; held = false)
    {
        n += GATHERS ? -stride : stride;
        find_round(&job, &walker, GATHERS ? n : n - stride, end, &round);
        if (!held)
            load_round(&job, &walker, &round);
        rewrite_round(&job, &walker, &round, summaries);
    }
#endif
    rewrite_edges(&job, &walker, summaries);
#endif
}
