// The second launch of a split: `down` work-items share the partial results of an output.
// A layer's summary replaces its first partial result, where the third launch finds it.

#include "../engine/team.cl"

// It is all latency, so many loads are in flight together.
#define MERGE_UNROLL (ENTRY_BYTES <= 8 ? 8 : 4)

kernel void merge(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const division_t me = divide(get_local_id(0), geometry.across);
    const index_t n = (index_t)get_group_id(0) * geometry.across.value + me.remainder;

    accumulator_t accumulator = empty_accumulator();
    const index_t parts = n < geometry.outputs ? geometry.parts : 0;
    for (index_t first = me.quotient; first < parts; first += MERGE_UNROLL * geometry.down)
    {
        accumulator_t partials[MERGE_UNROLL];
        UNROLLED (u, MERGE_UNROLL)
        {
            const index_t part = first + u * geometry.down < parts ? first + u * geometry.down : first;
            partials[u] = job.workspace[part * geometry.outputs + n].accumulator;
        }
        UNROLLED (u, MERGE_UNROLL)
            if (first + u * geometry.down < parts)
                accumulator = merged(accumulator, partials[u], &scalars);
    }
    job.table[get_local_id(0)].accumulator = accumulator;
    merge_rows(&job, geometry.down, geometry.across.value);
    if (me.quotient > 0 || n >= geometry.outputs)
        return;
#ifdef LISTED
    const place_t place = outer_place(&job, n);
#else // it has kept dimensions that the first launch counted apart
    const place_t place = moved_outside(origin(), &geometry, RUN_RANK, geometry.outer_rank, n);
#endif
#ifdef IS_LAYER
    job.workspace[n].summary = summarize(&job, job.table[me.remainder].accumulator, place);
#else
    store_at(&job, OUTPUT, place, finished(&job, job.table[me.remainder].accumulator, place));
#endif
}
