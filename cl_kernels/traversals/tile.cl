// Layouts in which neighbouring work-items could not load neighbouring vectors. At each step a group stages a tile
// that holds `fold` elements of each of its outputs, and works from there. A layer rewrites the tile in place and
// copies it out, if the output lies as the input does.
//
// A tile never crosses the end of the outermost dimension that it reaches. That comes every slabs.length outputs,
// in `pieces` groups, and every line.length elements, in run_steps steps.
//
// If TEAMED, a work-item has one output, which it shares with `down` others; else it has several, and there is one
// step.

#include "../engine/staging.cl"
#include "../engine/team.cl"

typedef struct
{
    index_t first;
    uint count;
} range_t;

INLINE range_t nth_range(index_t n, divisor_t ranges, index_t length, index_t span)
{
    const division_t at = divide(n, ranges);
    const range_t range = {at.quotient * span + at.remainder * length, min(length, span - at.remainder * length)};
    return range;
}

// From an output's place to its element with this index.
INLINE place_t element_offset(const geometry_t *geometry, index_t index)
{
    const division_t at = among_runs(index, geometry->run.length);
    return moved(find_run(geometry, origin(), at.quotient).start, &geometry->run, at.remainder);
}

typedef struct
{
    tile_t tile;
    range_t elements;
    place_t offset; // of the first of them
} step_t;

INLINE step_t find_step(const job_t *job, range_t outputs, index_t n)
{
    const geometry_t *geometry = job->geometry;
    step_t step;
#ifdef TEAMED
    step.elements = nth_range(n, geometry->run_steps, geometry->fold.value, geometry->line.length.value);
    step.offset = element_offset(geometry, step.elements.first);
#else
    step.elements = (range_t){0, geometry->count};
    step.offset = origin();
#endif
    step.tile.start = moved_by(outer_place(job, outputs.first), step.offset);
#if REWRITES && OUTPUT_ACCESS != SCATTERED
    step.tile.count = outputs.count * step.elements.count;
#else // reading a little more than a last, smaller tile holds costs less than finding its end
    step.tile.count = min(geometry->tile_extent, geometry->input_extent - step.tile.start.in[INPUT]);
#endif
    step.tile.past = misalignment(job, INPUT, step.tile.start.in[INPUT]);
    step.tile.memory = (local uchar *)job->table;
    return step;
}

#include "tile_shares.cl"

INLINE void stage_in(const job_t *job, const step_t *step)
{
    copy_tile(job, &step->tile, INPUT);
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void stage_out(const job_t *job, const step_t *step)
{
#if REWRITES && OUTPUT_ACCESS != SCATTERED
    barrier(CLK_LOCAL_MEM_FENCE);
    copy_tile(job, &step->tile, OUTPUT);
#endif
}

kernel void tile(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const range_t outputs =
        nth_range(group_number(), geometry.pieces, geometry.group_slabs, geometry.slabs.length.value);
#ifndef TEAMED
    const step_t step = find_step(&job, outputs, 0);
    stage_in(&job, &step);
#pragma unroll 1
    for (uint i = get_local_id(0); i < outputs.count; i += get_local_size(0))
    {
        const place_t place = outer_place(&job, outputs.first + i);
        accumulator_t accumulator = empty_accumulator();
        if (GATHERS)
            gather_step(&job, &step, place, 0, 1, &accumulator);
#if REWRITES
        const summary_t summary = summary_of(&job, accumulator, outputs.first + i, place);
        rewrite_step(&job, &step, place, 0, 1, &summary);
#elif !defined(IS_LAYER)
        store_at(&job, OUTPUT, place, finished(&job, accumulator, place));
#endif
    }
    stage_out(&job, &step);
#else
    const division_t me = divide(get_local_id(0), geometry.across);
    const bool working = me.quotient < geometry.down && me.remainder < outputs.count;
    const uint mine = working ? me.remainder : 0;
    const place_t place = outer_place(&job, outputs.first + mine);
    const index_t first = part_number() * geometry.part_steps;
    const index_t end = min(first + geometry.part_steps, geometry.steps);
    accumulator_t accumulator = empty_accumulator();
#if GATHERS
    for (index_t n = first; n < end; ++n)
    {
        const step_t step = find_step(&job, outputs, n);
        barrier(CLK_LOCAL_MEM_FENCE);
        stage_in(&job, &step);
        if (working)
            gather_step(&job, &step, place, me.quotient, geometry.down, &accumulator);
    }
    job_t merging = job; // whose table follows the tile
    merging.table = (local entry_t *)(scratch + TILE_BYTES(geometry.tile_extent * sizeof(stored_t)) / 16);
    if (working)
        merging.table[me.quotient * outputs.count + me.remainder].accumulator = accumulator;
    merge_rows(&merging, geometry.down, outputs.count);
    accumulator = merging.table[mine].accumulator;
#endif
#if REWRITES
    const summary_t summary = summary_of(&job, accumulator, outputs.first + mine, place);
    for (index_t n = end; n-- > first;)
    {
        const step_t step = find_step(&job, outputs, n);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!GATHERS || n + 1 < end) // else it is still there
            copy_tile(&job, &step.tile, INPUT);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (working)
            rewrite_step(&job, &step, place, me.quotient, geometry.down, &summary);
        stage_out(&job, &step);
    }
#else
    if (working && me.quotient == 0)
        deliver(&job, accumulator, outputs.first + mine, place);
#endif
#endif
}
