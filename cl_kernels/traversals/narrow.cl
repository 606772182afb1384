// Columns too narrow to fill a warp's vectors. A slab is a run of short lines, `pitch` apart. `across` work-items
// treat group_slabs x fold neighbouring lines as one wide line, sweep it, and merge the lanes that share an output.

#define TRAVERSAL narrow
#define FOLDS 1
#include "sweep.cl"

INLINE walker_t start_walker(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    const division_t me = divide(get_local_id(0), geometry->across);
    const slabs_t slabs = group_slabs(job);
    const index_t line_length = geometry->line.length.value, fold = geometry->fold.value;
    const index_t last_rows = geometry->run.length.value - (geometry->run_steps.value - 1) * fold;
    walker_t walker;
    walker.start = slabs.place;
    walker.lanes = walker.last_lanes = 0;
    UNROLLED (i, WIDTH)
    {
        const division_t line = divide(lane_position(me.remainder, geometry->across.value, i), geometry->pitch);
        const division_t slab = divide(line.quotient, geometry->fold);
        const bool inside = slab.quotient < slabs.count && line.remainder < line_length;
        walker.lanes |= (uint)inside << i;
        walker.last_lanes |= (uint)(inside && slab.remainder < last_rows) << i;
        const place_t in_run = moved(moved(origin(), &geometry->slabs, inside ? slab.quotient : 0), &geometry->run,
                                     inside ? slab.remainder : 0);
        walker.lane[i] = moved(in_run, &geometry->line, inside ? line.remainder : 0);
        walker.lane_row[i] = slab.remainder;
        walker.table_row[i] = me.quotient * fold + slab.remainder;
        walker.table_column[i] = slab.quotient * line_length + line.remainder;
        walker.output[i] = slabs.first_output + walker.table_column[i];
    }
    if (INPUT_ACCESS != SCATTERED)
        walker.lane[0].in[INPUT] = me.remainder * WIDTH; // a vector may start in the gap after a line
    walker.working = me.quotient < geometry->down && walker.lanes != 0;
    walker.seats = walker.working ? walker.lanes : 0;
    walker.member = me.quotient;
    walker.team = geometry->down;
    walker.height = geometry->down * fold;
    walker.width = slabs.count * line_length;
    return walker;
}

#include "../engine/walk.cl"
