// Columns too narrow to fill a warp's vectors. A slab is the short lines of one run, with any gaps between them; the
// first kept axis is the line, and the second goes from slab to slab. At each step, `across` work-items treat
// `step_lines` lines of each of the group's slabs as one wide line. The lanes that share an output merge like a team.

#include "../engine/sweep.cl"

#define slabs_of(job) (&(job)->geometry.kept[1])
#define pitch_of(job) ((uint)stride_of(run_of(job), INPUT))

// A work-item's position in its group.
typedef struct
{
    index_t outer, first_slab; // of the group
    uint slabs;
    uint strip, member;
    uint working;
} post_t;

// Where a lane is in the wide line.
typedef struct
{
    uint slab, line, column;
    uint inside; // not in the gap after a line, nor past the last slab
} lane_t;

INLINE void find_lane(const job_t *job, const narrow_t *own, const post_t *post, uint i, lane_t *lane)
{
    const uint position = lane_position(post->strip, (uint)own->across.value, i);
    const uint line = small_quotient(position, pitch_of(job));
    lane->column = position - line * pitch_of(job);
    lane->slab = small_quotient(line, own->step_lines);
    lane->line = line - lane->slab * (uint)own->step_lines;
    lane->inside = lane->slab < post->slabs && lane->column < line_of(job)->length.value;
}

#define last_step_lines(job, own) ((uint)(run_of(job)->length.value - ((own)->run_steps.value - 1) * (own)->step_lines))

INLINE void start_lane(const job_t *job, const narrow_t *own, const post_t *post, uint i, walker_t *walker)
{
    lane_t lane;
    find_lane(job, own, post, i, &lane);
    place_t *offset = &walker->lane[i];
    clear_place(offset);
    move(offset, slabs_of(job), lane.slab, offset);
    move(offset, run_of(job), lane.line, offset);
    move(offset, line_of(job), lane.column, offset);
    EACH_TOUCHED(operand, offset->in[operand] = lane.inside ? offset->in[operand] : 0);
    walker->lane_index[i] = lane.line;
    walker->lanes |= (uint)lane.inside << i;
    walker->last_lanes |= (uint)(lane.inside && lane.line < last_step_lines(job, own)) << i;
}

// The lanes of a packed vector, gaps too, that lie within the first `lines` lines of the group's last slab.
INLINE uint lanes_within(const job_t *job, const narrow_t *own, const post_t *post, uint lines)
{
    const uint end = ((post->slabs - 1) * own->step_lines + lines - 1) * pitch_of(job) + line_of(job)->length.value;
    return ALL_LANES >> min(sub_sat(post->strip * WIDTH + WIDTH, end), (uint)WIDTH);
}

INLINE void find_group_slabs(const job_t *job, const narrow_t *own, post_t *post)
{
    post->outer = quotient_of(group_number(), &own->slab_groups);
    post->first_slab = remainder_of(group_number(), &own->slab_groups) * own->group_slabs;
    post->slabs = min(own->group_slabs, slabs_of(job)->length.value - post->first_slab);
}

INLINE void find_group_outputs(const job_t *job, const narrow_t *own, span_t *outputs)
{
    post_t post;
    find_group_slabs(job, own, &post);
    outputs->first = (post.outer * slabs_of(job)->length.value + post.first_slab) * line_of(job)->length.value;
    outputs->count = post.slabs * line_of(job)->length.value;
}

INLINE void take_post(const job_t *job, const narrow_t *own, uint work_item, post_t *post, walker_t *walker)
{
    find_group_slabs(job, own, post);
    post->member = quotient_of(work_item, &own->across);
    post->strip = remainder_of(work_item, &own->across);
    find_outer(job, 2, post->outer, &walker->start);
    move(&walker->start, slabs_of(job), post->first_slab, &walker->start);
    walker->lanes = walker->last_lanes = 0;
    REPEAT(i, WIDTH, start_lane(job, own, post, i, walker));
    if (!SPREAD)
    {
        EACH_TOUCHED(operand, if (access_of(operand) >= ADJACENT) walker->start.in[operand] += post->strip * WIDTH);
        walker->lanes = lanes_within(job, own, post, own->step_lines);
        walker->last_lanes = lanes_within(job, own, post, last_step_lines(job, own));
    }
    post->working = post->member < own->team && walker->lanes != 0;
    walker->step_length = own->step_lines;
    walker->run_steps = own->run_steps;
    check_alignment(job, 0, walker);
    join_team(job, post->member, own->team, post->working ? work_of(job)->steps : 0, walker);
}

INLINE void find_seat(const job_t *job, const narrow_t *own, const post_t *post, const table_t *table, uint i,
                      sweep_t *sweep)
{
    lane_t lane;
    find_lane(job, own, post, i, &lane);
    seat_lane(table, i, lane.inside, post->member * own->step_lines + lane.line,
              lane.slab * line_of(job)->length.value + lane.column, sweep);
}

INLINE void traverse(const job_t *job, const narrow_t *own)
{
    post_t post;
    walker_t walker;
    take_post(job, own, get_local_id(0), &post, &walker);
    sweep_t sweep;
    gather_sweep(job, &walker, &sweep);
    if (GATHERS && RECOMPUTES)
        take_post(job, own, afresh(job, get_local_id(0)), &post, &walker);
    span_t outputs;
    find_group_outputs(job, own, &outputs);
    table_t table;
    start_table(job->scratch, outputs.first, own->team * own->step_lines, outputs.count, &table);
    // Under a test each, or Mesa would work out all seats before it fills one, and run out of registers.
    REPEAT(i, WIDTH, sweep.column[i] = NO_SEAT);
    REPEAT(i, WIDTH, if (post.working && has_lane(&walker, i)) find_seat(job, own, &post, &table, i, &sweep));
    finish_sweep(job, &walker, &table, &sweep);
}
