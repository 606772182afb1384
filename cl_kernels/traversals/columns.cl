// The kept elements are neighbours, in lines. Each line is cut into strips of WIDTH columns. A group has `across`
// strips side by side, and a team on each. Spread lanes take no notice of lines: a group has WIDTH * across outputs,
// wherever they lie.
//
// If SHIFTED, the lines start off their boundaries, but all those of one member of a team start equally far off. It
// loads the aligned vectors that begin that far before its strips, and its seats put the lanes back. A group then
// stays on one line, and its last strip, which only supplies lanes, is also the next group's first. A map has no
// seats to put lanes back, so its strips themselves start that much earlier, but for a line's first.

#include "../engine/sweep.cl"

#define OVERLAPS (SHIFTED && GATHERS)

// The first output of a strip.
INLINE index_t output_at(const job_t *job, const columns_t *own, index_t strip)
{
    if (SPREAD || (!PARTIAL_STEPS && !SHIFTED))
        return strip * WIDTH;
    const index_t length = line_of(job)->length.value;
    return quotient_of(strip, &own->line_strips) * length + min(remainder_of(strip, &own->line_strips) * WIDTH, length);
}

INLINE void find_group_outputs(const job_t *job, const columns_t *own, span_t *outputs)
{
    const index_t strips = own->across.value - OVERLAPS, first_strip = group_number() * strips;
    outputs->first = sub_sat(output_at(job, own, first_strip), (index_t)(SHIFTED && !GATHERS ? WIDTH : 0));
    outputs->count = min(output_at(job, own, first_strip + strips), work_of(job)->outputs) - outputs->first;
}

// A work-item's position in its group.
typedef struct
{
    index_t first_strip; // of the group
    index_t output;      // of its first lane, if they are packed
    uint strip, member;
    uint shift;
    uint working;
} post_t;

INLINE void spread_lane(const job_t *job, index_t output, uint i, walker_t *walker)
{
    const bool inside = i == 0 || output < work_of(job)->outputs;
    place_t place;
    find_output(job, output, &place);
    EACH_TOUCHED(operand,
                 walker->lane[i].in[operand] = i > 0 && inside ? place.in[operand] - walker->start.in[operand] : 0);
    walker->lanes |= (uint)inside << i;
}

INLINE void start_spread(const job_t *job, const columns_t *own, post_t *post, walker_t *walker)
{
    const index_t output = post->first_strip * WIDTH + post->strip;
    post->working = post->working && output < work_of(job)->outputs;
    find_output(job, output, &walker->start);
    walker->lanes = 0;
    REPEAT(i, WIDTH, spread_lane(job, output + i * own->across.value, i, walker));
}

INLINE void start_packed(const job_t *job, const columns_t *own, post_t *post, walker_t *walker)
{
    const axis_t *line = line_of(job);
    const index_t strip = post->first_strip + post->strip;
    const index_t which_line = quotient_of(OVERLAPS ? post->first_strip : strip, &own->line_strips);
    const index_t column = (strip - which_line * own->line_strips.value) * WIDTH;
    find_outer(job, 1, which_line, &walker->start);
    if (SHIFTED)
        post->shift = (walker->start.in[INPUT] + post->member * stride_of(run_of(job), INPUT)) % WIDTH;
    // Columns count from where the shifted line starts.
    const index_t first = SHIFTED && !GATHERS ? max(column, (index_t)post->shift) : column;
    const index_t end = line->length.value + post->shift;
    move(&walker->start, line, first - (GATHERS ? 0 : post->shift), &walker->start);
    walker->start.in[INPUT] -= GATHERS ? post->shift : 0;
    post->output = which_line * line->length.value + first - post->shift;

    post->working = post->working && (!SHIFTED || column < end) &&
                    (OVERLAPS || which_line * line->length.value < work_of(job)->outputs);
    const uint lanes = min(end - first, WIDTH - (first - column));
    walker->lanes = ALL_LANES >> (WIDTH - lanes);
    UNROLLED (i, WIDTH)
        EACH_TOUCHED(operand,
                     walker->lane[i].in[operand] = !PARTIAL_STEPS || i < lanes ? i * stride_of(line, operand) : 0);
}

INLINE void find_seats(const job_t *job, const columns_t *own, const post_t *post, const walker_t *walker,
                       table_t *table, sweep_t *sweep)
{
    const uint across = own->across.value;
    span_t outputs;
    find_group_outputs(job, own, &outputs);
    start_table(job->scratch, outputs.first, own->team, outputs.count, table);
    const uint own_column = SPREAD ? post->strip : post->output - outputs.first;
    UNROLLED (i, WIDTH)
    {
        const uint column = own_column + lane_position(0, across, i);
        const bool has_output = post->working && (OVERLAPS ? column < table->columns : has_lane(walker, i));
        seat_lane(table, i, has_output, post->member, column, sweep);
    }
}

INLINE void take_post(const job_t *job, const columns_t *own, uint work_item, post_t *post, walker_t *walker)
{
    const bool alone = GATHERS && !TEAMED;
    post->first_strip = group_number() * (own->across.value - OVERLAPS);
    post->member = alone ? 0 : quotient_of(work_item, &own->across);
    post->strip = work_item - post->member * own->across.value;
    post->shift = 0;
    post->working = alone ? post->strip < own->across.value : post->member < own->team;
    if (SPREAD)
        start_spread(job, own, post, walker);
    else
        start_packed(job, own, post, walker);
    UNROLLED (i, WIDTH)
        walker->lane_index[i] = 0;
    walker->step_length = 1;
    walker->run_steps = run_of(job)->length;
    check_alignment(job, SHIFTED ? post->member : 0, walker);
    join_team(job, post->member, alone ? 1 : own->team, post->working ? work_of(job)->steps : 0, walker);
}

INLINE void traverse(const job_t *job, const columns_t *own)
{
    post_t post;
    walker_t walker;
    take_post(job, own, get_local_id(0), &post, &walker);
    sweep_t sweep;
    gather_sweep(job, &walker, &sweep);
    if (GATHERS && RECOMPUTES)
        take_post(job, own, afresh(job, get_local_id(0)), &post, &walker);
    table_t table;
    find_seats(job, own, &post, &walker, &table, &sweep);
    finish_sweep(job, &walker, &table, &sweep);
}
