// Columns too narrow to fill a warp's vectors. A slab is a run of short lines, `pitch` apart. `across` work-items
// treat group_slabs x fold neighbouring lines as one wide line, sweep it, and merge the lanes that share an output.

#define TRAVERSAL narrow
#define FOLDS 1
#include "sweep.cl"

typedef struct
{
    division_t me;
    index_t outer, first_slab;
    uint slabs;
} share_t;

INLINE share_t find_share(const geometry_t *geometry)
{
    const division_t group = divide(group_number(), geometry->pieces);
    const index_t first_slab = group.remainder * geometry->group_slabs;
    const share_t share = {divide(get_local_id(0), geometry->across), group.quotient, first_slab,
                           min(geometry->group_slabs, geometry->slabs.length.value - first_slab)};
    return share;
}

typedef struct
{
    uint slab, row, column;
    uint inside; // not in the gap after a line, nor past the last slab
    place_t offset;
} lane_t;

INLINE lane_t find_lane(const geometry_t *geometry, const share_t *share, uint i)
{
    const division_t line = divide(lane_position(share->me.remainder, geometry->across.value, i), geometry->pitch);
    const division_t slab = divide(line.quotient, geometry->fold);
    lane_t lane = {slab.quotient, slab.remainder, line.remainder,
                   slab.quotient < share->slabs && line.remainder < geometry->line.length.value, origin()};
    const place_t offset = moved(moved(moved(origin(), &geometry->slabs, lane.slab), &geometry->run, lane.row),
                                 &geometry->line, lane.column);
    UNROLLED (operand, OPERANDS)
        lane.offset.in[operand] = lane.inside ? offset.in[operand] : 0;
    return lane;
}

// The lanes of a packed vector that lie within the first `rows` lines of the group's last slab.
INLINE uint lanes_within(const geometry_t *geometry, const share_t *share, uint rows)
{
    const uint lines = (share->slabs - 1) * geometry->fold.value + rows;
    const uint end = (lines - 1) * geometry->pitch.value + geometry->line.length.value;
    return ALL_LANES >> min(sub_sat((uint)share->me.remainder * WIDTH + WIDTH, end), (uint)WIDTH);
}

INLINE walker_t start_walker(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    const share_t share = find_share(geometry);
    const uint fold = geometry->fold.value;
    const uint last_rows = geometry->run.length.value - (geometry->run_steps.value - 1) * fold;
    walker_t walker;
    walker.start = moved(outer_place(job, share.outer), &geometry->slabs, share.first_slab);
    walker.lanes = walker.last_lanes = 0;
    UNROLLED (i, WIDTH)
    {
        const lane_t lane = find_lane(geometry, &share, i);
        walker.lanes |= (uint)lane.inside << i;
        walker.last_lanes |= (uint)(lane.inside && lane.row < last_rows) << i;
        walker.lane[i] = lane.offset;
        walker.lane_row[i] = lane.row;
    }
#if INPUT_ACCESS != SCATTERED // a vector reads the gaps too
    walker.lane[0].in[INPUT] = share.me.remainder * WIDTH;
    walker.lanes = lanes_within(geometry, &share, fold);
    walker.last_lanes = lanes_within(geometry, &share, last_rows);
#endif
    walker.working = share.me.quotient < geometry->down && walker.lanes != 0;
    walker.member = share.me.quotient;
    walker.team = geometry->down;
    walker.steps = geometry->steps;
    walker.height = geometry->down * fold;
    walker.width = share.slabs * geometry->line.length.value;
    return walker;
}

INLINE seat_t find_seat(const job_t *job, const walker_t *walker, uint i)
{
    const geometry_t *geometry = job->geometry;
    const share_t share = find_share(geometry);
    const lane_t lane = find_lane(geometry, &share, i);
    const index_t line_length = geometry->line.length.value;
    const uint column = lane.slab * line_length + lane.column;
    const seat_t seat = {walker->working && lane.inside,
                         walker->working && lane.inside,
                         walker->member * geometry->fold.value + lane.row,
                         column,
                         (share.outer * geometry->slabs.length.value + share.first_slab) * line_length + column,
                         moved_by(walker->start, lane.offset)};
    return seat;
}

#include "../engine/walk.cl"
