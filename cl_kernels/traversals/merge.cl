// The second launch of a split: `down` work-items share the partial results of an output.
// A layer's summary replaces its first partial result, where the third launch finds it.

#include "../engine/team.cl"

kernel void merge(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const division_t me = divide(get_local_id(0), geometry.across);
    const index_t n = (index_t)get_group_id(0) * geometry.across.value + me.remainder;

    accumulator_t accumulator = empty_accumulator();
    if (n < geometry.outputs)
    {
#pragma unroll 4
        for (index_t part = me.quotient; part < geometry.parts; part += geometry.down)
            accumulator = merged(accumulator, job.workspace[part * geometry.outputs + n].accumulator, &scalars);
    }
    job.table[get_local_id(0)].accumulator = accumulator;
    merge_rows(&job, geometry.down, geometry.across.value);
    if (me.quotient > 0 || n >= geometry.outputs)
        return;
    const place_t place = outer_place(&job, n);
#ifdef IS_LAYER
    job.workspace[n].summary = summarize(&job, job.table[me.remainder].accumulator, place);
#else
    store_at(&job, OUTPUT, place, finished(&job, job.table[me.remainder].accumulator, place));
#endif
}
