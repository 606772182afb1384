// The kept elements are neighbours. Each line is cut into strips of WIDTH columns, and a group has `across` strips.

#include "sweep.cl"

typedef struct
{
    place_t place;
    index_t first_output;
    uint columns; // 0 past the last strip
} strip_t;

INLINE strip_t find_strip(const geometry_t *geometry, uint in_group)
{
    const division_t n = divide((index_t)get_group_id(0) * geometry->across.value + in_group, geometry->pieces);
    const index_t column = n.remainder * WIDTH;
    strip_t strip;
    strip.place = moved(outer_place(geometry, n.quotient), &geometry->line, column);
    strip.first_output = n.quotient * geometry->line.length.value + column;
    strip.columns =
        strip.first_output < geometry->outputs ? min(geometry->line.length.value - column, (index_t)WIDTH) : 0;
    return strip;
}

#ifndef TEAMED
INLINE void deliver_strip(const job_t *job, const strip_t *strip, const accumulator_t accumulators[WIDTH])
{
    if (job->geometry->parts > 1)
    {
        UNROLLED (i, WIDTH)
            if (i < strip->columns)
                deliver(job, strip->first_output + i, strip->place, accumulators[i]);
        return;
    }
    output_t results[WIDTH];
    UNROLLED (i, WIDTH)
        results[i] = final_value(job, accumulators[i]);
    global output_t *first = job->output + strip->place.in[OUTPUT];
    const index_t stride = job->geometry->line.stride[OUTPUT];
#if WIDTH > 1
    typedef JOIN(STORED(OUTPUT_TYPE), WIDTH) results_t;
    if (strip->columns == WIDTH && stride == 1 && (size_t)first % sizeof(results_t) == 0)
    {
        *(global results_t *)first = JOIN(vload, WIDTH)(0, results);
        return;
    }
#endif
    UNROLLED (i, WIDTH)
        if (i < strip->columns)
            first[i * stride] = results[i];
}
#endif

kernel void columns(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const division_t me = divide(get_local_id(0), geometry.across);
    const bool working = me.quotient < geometry.down;
    const strip_t strip = find_strip(&geometry, me.remainder);

    uint lane_row[WIDTH];
    accumulator_t accumulators[WIDTH];
    UNROLLED (i, WIDTH)
    {
        lane_row[i] = 0;
        accumulators[i] = empty_accumulator();
    }
    if (working && strip.columns > 0)
        sweep(&job, strip.place, me.quotient, 1, lane_row, accumulators);
#ifdef TEAMED
    local accumulator_t *table = (local accumulator_t *)scratch;
    UNROLLED (i, WIDTH)
        if (working)
            table[get_local_id(0) * WIDTH + i] = accumulators[i];
    const uint width = geometry.across.value * WIDTH;
    merge_rows(table, geometry.down, width);
    for (uint i = get_local_id(0); i < width; i += get_local_size(0))
    {
        const strip_t owner = find_strip(&geometry, i / WIDTH);
        if (i % WIDTH < owner.columns)
            deliver(&job, owner.first_output + i % WIDTH, moved(owner.place, &geometry.line, i % WIDTH), table[i]);
    }
#else
    if (strip.columns > 0)
        deliver_strip(&job, &strip, accumulators);
#endif
}
