// The kept elements are neighbours. Each line is cut into strips of WIDTH columns, and a group has `across` strips.

#define TRAVERSAL columns
#define FOLDS 0
#include "sweep.cl"

INLINE walker_t start_walker(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    const division_t me = divide(get_local_id(0), geometry->across);
    const division_t strip = divide((index_t)get_group_id(0) * geometry->across.value + me.remainder, geometry->pieces);
    const index_t first_output = strip.quotient * geometry->line.length.value;
    const index_t first_column = lane_position(strip.remainder, geometry->pieces.value, 0);
    walker_t walker;
    walker.working = me.quotient < geometry->down && first_output < geometry->outputs;
    walker.start = moved(outer_place(job, strip.quotient), &geometry->line, first_column);
    walker.lanes = 0;
    UNROLLED (i, WIDTH)
    {
        const index_t column = lane_position(strip.remainder, geometry->pieces.value, i);
        const bool inside = i == 0 || column < geometry->line.length.value;
        walker.lanes |= (uint)inside << i;
        walker.lane[i] = moved(origin(), &geometry->line, inside ? column - first_column : 0);
        walker.lane_row[i] = 0;
        walker.output[i] = first_output + column;
        walker.table_row[i] = me.quotient;
        walker.table_column[i] = i * geometry->across.value + me.remainder;
    }
    walker.last_lanes = walker.lanes;
    walker.seats = me.quotient < geometry->down ? ALL_LANES : 0;
    walker.member = me.quotient;
    walker.team = walker.height = geometry->down;
    walker.width = geometry->across.value * WIDTH;
    return walker;
}

#include "../engine/walk.cl"
