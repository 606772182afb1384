// Layouts in which neighbouring work-items could not load neighbouring vectors. At each step a group stages a tile
// that holds `fold` elements of each of its outputs, and works from there. A layer rewrites the tile in place and
// copies it out, if the output lies as the input does.
//
// A tile never crosses the end of the outermost dimension that it reaches. That comes every slabs.length outputs,
// in `pieces` groups, and every line.length elements, in run_steps steps.
//
// TEAMED    a work-item has one output, which it shares with `down` others; else it has several, and there is one step
// DEEP      a tile holds several runs of an output
// ADJACENT  a run's elements are neighbours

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
    const division_t in_only_run = {0, index};
    const division_t at = RUN_RANK > 0 ? divide(index, geometry->run.length) : in_only_run;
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

// Elements of one output that lie in one run. A member of a team takes every team-th of them.
typedef struct
{
    place_t place;
    range_t elements;
    uint member, team;
} share_t;

// A team shares out a tile's runs if it has several, else the elements of its one.
#ifdef DEEP
#define EACH_SHARE(n, step, member, team)                                                                              \
    _Pragma("unroll 1") for (uint n = (member)*job->geometry->run.length.value; n < (step)->elements.count;            \
                             n += (team)*job->geometry->run.length.value)
#else
#define EACH_SHARE(n, step, member, team) for (uint n = 0; n < 1; ++n)
#endif

INLINE share_t find_share(const job_t *job, const step_t *step, place_t output, uint n, uint member, uint team)
{
#ifdef DEEP
    const range_t run = {step->elements.first + n, job->geometry->run.length.value};
    const share_t share = {moved_by(output, element_offset(job->geometry, run.first)), run, 0, 1};
#else
    const share_t share = {moved_by(output, step->offset), step->elements, member, team};
#endif
    return share;
}

INLINE place_t element_place(const job_t *job, const share_t *share, uint n)
{
    place_t place = moved(share->place, &job->geometry->run, n);
    if (ADJACENT)
        place.in[INPUT] = share->place.in[INPUT] + n;
    return place;
}

// A team takes adjacent elements in chunks, and others in turn.
#define apart(share) (ADJACENT ? 1 : (share).team)

INLINE void gather_chunk(const job_t *job, const tile_t *tile, const share_t *share, uint first, uint present,
                         accumulator_t *accumulator)
{
    const bool by_words = ADJACENT & (sizeof(stored_t) == 1);
    const uint2 bytes = by_words ? eight_bytes(tile, byte_of(tile, element_place(job, share, first).in[INPUT])) : 0;
    chunk_t chunk;
    UNROLLED (i, CHUNK)
    {
        const uint n = first + (present >> i & 1 ? i * apart(*share) : 0);
        const place_t place = element_place(job, share, n);
        const long bits = by_words ? input_byte(i < 4 ? bytes.x : bytes.y, i % 4)
                                   : widened(TILE_ELEMENT(tile, byte_of(tile, place.in[INPUT])));
        chunk.element[i] = decode(job, bits, load_at(job, PARTNER, place), share->elements.first + n);
    }
    accumulate(accumulator, &chunk, present, job->scalars);
}

INLINE void gather_step(const job_t *job, const step_t *step, place_t output, uint member, uint team,
                        accumulator_t *accumulator)
{
    EACH_SHARE (start, step, member, team)
    {
        const share_t share = find_share(job, step, output, start, member, team);
        uint n = ADJACENT ? share.member * CHUNK : share.member;
#pragma unroll 1
        for (; n + (CHUNK - 1) * apart(share) < share.elements.count; n += CHUNK * share.team)
            gather_chunk(job, &step->tile, &share, n, FIRST_BITS(CHUNK), accumulator);
        if (n >= share.elements.count)
            continue;
        uint present = 1;
        UNROLLED (i, CHUNK - 1)
            present |= (uint)(n + i * apart(share) < share.elements.count) << i;
        gather_chunk(job, &step->tile, &share, n, present, accumulator);
    }
}

#if REWRITES
INLINE void rewrite_step(const job_t *job, const step_t *step, place_t output, uint member, uint team,
                         const summary_t *summary)
{
    EACH_SHARE (start, step, member, team)
    {
        const share_t share = find_share(job, step, output, start, member, team);
#pragma unroll 4
        for (uint n = share.member; n < share.elements.count; n += share.team)
        {
            const place_t place = element_place(job, &share, n);
            local stored_t *stored = &TILE_ELEMENT(&step->tile, byte_of(&step->tile, place.in[INPUT]));
            const ulong result =
                rewritten_at(job, summary, decode(job, widened(*stored), load_at(job, PARTNER, place), 0), place);
            if (OUTPUT_ACCESS == SCATTERED)
                store_at(job, OUTPUT, place, result);
            else
                *stored = result;
        }
    }
}
#endif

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
        nth_range(get_group_id(0), geometry.pieces, geometry.group_slabs, geometry.slabs.length.value);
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
#else
        deliver(&job, accumulator, outputs.first + i, place);
#endif
    }
    stage_out(&job, &step);
#else
    const division_t me = divide(get_local_id(0), geometry.across);
    const bool working = me.quotient < geometry.down && me.remainder < outputs.count;
    const uint mine = working ? me.remainder : 0;
    const place_t place = outer_place(&job, outputs.first + mine);
    const index_t first = (index_t)get_group_id(1) * geometry.part_steps;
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
