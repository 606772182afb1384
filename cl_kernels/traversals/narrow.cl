// Columns too narrow to fill a vector. A slab is a run of short lines, `pitch` apart. `across` work-items treat
// group_slabs x fold neighbouring lines as one wide line, sweep it, and then merge the lanes that share an output.

#include "sweep.cl"

kernel void narrow(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const division_t me = divide(get_local_id(0), geometry.across);
    const slabs_t slabs = group_slabs(&geometry);
    const uint width = slabs.count * geometry.pitch.value;
    const bool working = me.quotient < geometry.down && me.remainder * WIDTH < width * geometry.fold.value;

    uint lane_row[WIDTH];
    accumulator_t accumulators[WIDTH];
    UNROLLED (i, WIDTH)
    {
        lane_row[i] = divide(divide(me.remainder * WIDTH + i, geometry.pitch).quotient, geometry.fold).remainder;
        accumulators[i] = empty_accumulator();
    }
    local accumulator_t *table = (local accumulator_t *)scratch;
    if (working)
    {
        place_t start = slabs.place;
        start.in[INPUT] += me.remainder * WIDTH;
        sweep(&job, start, me.quotient, geometry.fold.value, lane_row, accumulators);
        UNROLLED (i, WIDTH)
        {
            const division_t line = divide(me.remainder * WIDTH + i, geometry.pitch);
            const division_t slab = divide(line.quotient, geometry.fold);
            const uint table_row = me.quotient * geometry.fold.value + slab.remainder;
            if (slab.quotient < slabs.count)
                table[table_row * width + slab.quotient * geometry.pitch.value + line.remainder] = accumulators[i];
        }
    }
    merge_rows(table, geometry.down * geometry.fold.value, width);

    for (uint i = get_local_id(0); i < slabs.count * geometry.line.length.value; i += get_local_size(0))
    {
        const division_t slab = divide(i, geometry.line.length);
        deliver(&job, slabs.first_output + i, slab_place(&geometry, &slabs, slab.quotient, slab.remainder),
                table[slab.quotient * geometry.pitch.value + slab.remainder]);
    }
}
