// Layouts in which neighbouring work-items could not load neighbouring vectors. At each step a group stages a tile,
// which holds some elements of each of its outputs, and works from there. A layer rewrites the tile there and
// copies it out, if its results follow each other in the output: that access is then ALIGNED.
//
// A tile never crosses the end of the outermost axis that it reaches. There it wraps: the group or the step before
// may be a smaller one, and the next starts afresh.

#include "../engine/team.cl"
#include "tile_shares.cl"

#define COPIES_OUT (REWRITES && OUTPUT_ACCESS == ALIGNED)

// The start and the length of the n-th piece, if pieces of `length` cover `span` things, and then start afresh.
INLINE index_t piece_start(index_t n, const divisor_t *pieces, index_t length, index_t span)
{
    return quotient_of(n, pieces) * span + remainder_of(n, pieces) * length;
}

INLINE uint piece_length(index_t n, const divisor_t *pieces, index_t length, index_t span)
{
    return min(length, span - remainder_of(n, pieces) * length);
}

INLINE void find_tile(const job_t *job, const tile_t *own, index_t first_output, uint outputs, index_t step,
                      staged_t *staged)
{
    const divisor_t *steps = &own->steps_until_wrap;
    staged->first_index = KEEPS_OUTPUT ? piece_start(step, steps, own->step_elements, own->elements_until_wrap) : 0;
    staged->elements =
        KEEPS_OUTPUT ? piece_length(step, steps, own->step_elements, own->elements_until_wrap) : work_of(job)->count;
    clear_place(&staged->offset);
    if (KEEPS_OUTPUT)
        move_to_index(job, &staged->offset, staged->first_index, &staged->offset);
    find_output(job, first_output, &staged->start);
    EACH_TOUCHED(operand, staged->start.in[operand] += staged->offset.in[operand]);
    // Reading a little more than a last, smaller tile holds costs less than finding its end.
    staged->extent[OUTPUT] = outputs * staged->elements;
    staged->extent[INPUT] = COPIES_OUT && !RESULTS_TILE
                                ? staged->extent[OUTPUT]
                                : min(own->extent, work_of(job)->input_extent - staged->start.in[INPUT]);
    staged->past[INPUT] = misalignment(job, INPUT, staged->start.in[INPUT], 16);
    staged->past[OUTPUT] = RESULTS_TILE ? misalignment(job, OUTPUT, staged->start.in[OUTPUT], 16) : staged->past[INPUT];
    staged->memory[INPUT] = job->scratch;
    staged->memory[OUTPUT] = job->scratch + (RESULTS_TILE ? own->room * SIZE_OF(INPUT_TYPE) : 0);
}

INLINE void take_post(const job_t *job, index_t output, uint member, uint team, post_t *post)
{
    find_output(job, output, &post->output);
    post->member = member;
    post->team = team;
    EACH_TOUCHED(operand, if (is_steady(operand)) post->steady[operand] = load_at(job, operand, &post->output));
}

INLINE void copy_out(const job_t *job, const staged_t *staged)
{
#if REWRITES
    if (!COPIES_OUT)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
    copy_tile(job, staged, OUTPUT);
#endif
}

// One tile holds whole outputs, and each work-item takes several in turn.
INLINE void work_alone(const job_t *job, const tile_t *own, index_t first_output, uint outputs)
{
    staged_t staged;
    find_tile(job, own, first_output, outputs, 0, &staged);
    copy_tile(job, &staged, INPUT);
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED
    for (uint i = get_local_id(0); i < outputs; i += get_local_size(0))
    {
        post_t post;
        take_post(job, first_output + i, 0, 1, &post);
        accumulator_t accumulator;
        clear_accumulator(&accumulator);
        if (GATHERS)
            gather_shares(job, &staged, &post, &accumulator);
#if REWRITES
        summary_t summary;
        find_summary(job, &accumulator, first_output + i, true, &summary);
        rewrite_shares(job, &staged, &post, &summary);
#else
        deliver(job, &accumulator, first_output + i);
#endif
    }
    copy_out(job, &staged);
}

// A work-item keeps one output through the steps, and shares it with a team.
INLINE void work_in_teams(const job_t *job, const tile_t *own, index_t first_output, uint outputs)
{
    const uint member = quotient_of(get_local_id(0), &own->group_outputs);
    const uint column = remainder_of(get_local_id(0), &own->group_outputs);
    const bool working = member < own->team && column < outputs;
    const uint mine = working ? column : 0;
    post_t post;
    take_post(job, first_output + mine, member, own->team, &post);
    const index_t first = part_start(job), end = part_end(job, work_of(job)->steps);
    staged_t staged;
    accumulator_t accumulator;
    clear_accumulator(&accumulator);
#if GATHERS
    for (index_t step = first; step < end; ++step)
    {
        find_tile(job, own, first_output, outputs, step, &staged);
        barrier(CLK_LOCAL_MEM_FENCE);
        copy_tile(job, &staged, INPUT);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (working)
            gather_shares(job, &staged, &post, &accumulator);
    }
    table_t table;
    start_table(job->scratch + own->room * (SIZE_OF(INPUT_TYPE) + (RESULTS_TILE ? SIZE_OF(OUTPUT_TYPE) : 0)),
                first_output, own->team, outputs, &table);
    if (working)
        *entry_of(&table, member, column) = accumulator;
    merge_rows(job, &table);
#endif
#if REWRITES
    summary_t summary;
#if GATHERS
    const accumulator_t whole = *entry_of(&table, 0, mine);
    summarize(job, &whole, first_output + mine, working && member == 0, &summary);
#else
    find_summary(job, &accumulator, first_output + mine, false, &summary);
#endif
    for (index_t step = end; step-- > first;)
    {
        find_tile(job, own, first_output, outputs, step, &staged);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!GATHERS || step + 1 < end) // else it is still there
            copy_tile(job, &staged, INPUT);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (working)
            rewrite_shares(job, &staged, &post, &summary);
        copy_out(job, &staged);
    }
#else
    deliver_table(job, &table);
#endif
}

INLINE void find_group_outputs(const job_t *job, const tile_t *own, span_t *outputs)
{
    const index_t most = own->group_outputs.value, span = own->outputs_until_wrap;
    outputs->first = piece_start(group_number(), &own->groups_until_wrap, most, span);
    outputs->count = piece_length(group_number(), &own->groups_until_wrap, most, span);
}

INLINE void traverse(const job_t *job, const tile_t *own)
{
    span_t outputs;
    find_group_outputs(job, own, &outputs);
    if (KEEPS_OUTPUT)
        work_in_teams(job, own, outputs.first, outputs.count);
    else
        work_alone(job, own, outputs.first, outputs.count);
}
