// The second launch of a split: `down` work-items share the partial results of an output.

kernel void merge(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    local accumulator_t *table = (local accumulator_t *)scratch;
    const division_t me = divide(get_local_id(0), geometry.across);
    const index_t n = (index_t)get_group_id(0) * geometry.across.value + me.remainder;

    accumulator_t accumulator = empty_accumulator();
    if (n < geometry.outputs)
    {
#pragma unroll 4
        for (index_t part = me.quotient; part < geometry.parts; part += geometry.down)
            accumulator = merged(accumulator, job.partials[part * geometry.outputs + n]);
    }
    table[get_local_id(0)] = accumulator;
    merge_rows(table, geometry.down, geometry.across.value);
    if (me.quotient == 0 && n < geometry.outputs)
        job.output[outer_place(&geometry, n).in[OUTPUT]] = final_value(&job, table[me.remainder]);
}
