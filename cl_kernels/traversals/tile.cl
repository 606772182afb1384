// Slabs so small that neighbouring work-items could not load neighbouring vectors of them. A group copies its
// slabs to local memory as one flat tile; then `down` work-items reduce each output from there. A layer rewrites
// the tile in place and copies it out, if the output lies as the input does.

#include "../engine/team.cl"

typedef STORED stored_t;

typedef struct
{
    slabs_t slabs;
    local stored_t *elements; // as far past a 16-byte boundary as they are in the input
    uint count;
} tile_t;

// Copies the tile in from the input, or out to the output: whole vectors, and the elements around them one by one.
INLINE void copy_tile(const job_t *job, const tile_t *tile, uint operand)
{
    global stored_t *flat = (global stored_t *)address(job, operand, tile->slabs.place.in[operand]);
    const uint past = misalignment(job, operand, tile->slabs.place.in[operand]);
    const bool alike = past == misalignment(job, INPUT, tile->slabs.place.in[INPUT]);
    const uint head = min(alike ? (16 - past) % 16 / (uint)sizeof(stored_t) : UINT_MAX, tile->count);
    const uint vectors = (tile->count - head) / WIDTH, group = get_local_size(0);
    global uint4 *outside = (global uint4 *)(flat + head);
    local uint4 *inside = (local uint4 *)(tile->elements + head);
    for (uint n = get_local_id(0); n < vectors; n += UNROLL * group)
    {
        uint4 words[UNROLL];
        UNROLLED (u, UNROLL)
            words[u] = n + u * group >= vectors ? (uint4)(0) : operand == INPUT ? outside[n + u * group] : inside[n + u * group];
        UNROLLED (u, UNROLL)
        {
            if (n + u * group < vectors && operand == INPUT)
                inside[n + u * group] = words[u];
            else if (n + u * group < vectors)
                outside[n + u * group] = words[u];
        }
    }
#pragma unroll 1
    for (uint n = get_local_id(0); n < tile->count - vectors * WIDTH; n += group)
    {
        const uint i = n < head ? n : n + vectors * WIDTH;
        if (operand == INPUT)
            tile->elements[i] = flat[i];
        else
            flat[i] = tile->elements[i];
    }
}

// A work-item's share of an output's elements.
typedef struct
{
    place_t place;
    local stored_t *elements;
    uint member, team;
} share_t;

INLINE share_t find_share(const job_t *job, const tile_t *tile, uint output, uint member, uint team)
{
    const geometry_t *geometry = job->geometry;
    const division_t slab = divide(output, geometry->line.length);
    const uint first = slab.quotient * geometry->run.length.value * geometry->pitch.value + slab.remainder;
    const share_t share = {moved(moved(tile->slabs.place, &geometry->slabs, slab.quotient), &geometry->line, slab.remainder),
                           tile->elements + first, member, team};
    return share;
}

INLINE element_t tile_element(const job_t *job, const share_t *share, uint n)
{
    return decode(job, share->elements[n * (uint)job->geometry->pitch.value],
                  load_at(job, PARTNER, moved(share->place, &job->geometry->run, n)), n);
}

INLINE void gather_chunk(const job_t *job, const share_t *share, uint first, uint present, accumulator_t *accumulator)
{
    chunk_t chunk;
    UNROLLED (i, CHUNK)
        chunk.element[i] = tile_element(job, share, present >> i & 1 ? first + i * share->team : first);
    accumulate(accumulator, &chunk, present, job->scalars);
}

INLINE accumulator_t gather_share(const job_t *job, const share_t *share)
{
    const uint length = GATHERS ? job->geometry->run.length.value : 0;
    accumulator_t accumulator = empty_accumulator();
    uint n = share->member;
#pragma unroll 1
    for (; n + (CHUNK - 1) * share->team < length; n += CHUNK * share->team)
        gather_chunk(job, share, n, FIRST_BITS(CHUNK), &accumulator);
    if (n < length)
    {
        uint present = 1;
        UNROLLED (i, CHUNK - 1)
            present |= (uint)(n + i * share->team < length) << i;
        gather_chunk(job, share, n, present, &accumulator);
    }
    return accumulator;
}

INLINE void conclude(const job_t *job, const share_t *share, accumulator_t accumulator)
{
#if REWRITES
    const summary_t summary = summarize(job, accumulator, share->place);
#pragma unroll 4
    for (uint n = share->member; n < job->geometry->run.length.value; n += share->team)
    {
        const place_t place = moved(share->place, &job->geometry->run, n);
        const ulong result = rewritten_at(job, &summary, tile_element(job, share, n), place);
        if (OUTPUT_ACCESS == SCATTERED)
            store_at(job, OUTPUT, place, result);
        else
            share->elements[n * (uint)job->geometry->pitch.value] = result;
    }
#else
    if (share->member == 0)
        store_at(job, OUTPUT, share->place, finished(job, accumulator, share->place));
#endif
}

kernel void tile(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const slabs_t slabs = group_slabs(&job);
    const uint outputs = slabs.count * geometry.line.length.value;
#ifdef TEAMED
    local uchar *after_table = (local uchar *)scratch + get_local_size(0) * ENTRY_BYTES / 16 * 16 + 16;
#else
    local uchar *after_table = (local uchar *)scratch;
#endif
    // The gap after the last line may lie outside the tensor.
    const uint count = (slabs.count * geometry.run.length.value - 1) * geometry.pitch.value + geometry.line.length.value;
    const tile_t tile = {slabs, (local stored_t *)(after_table + misalignment(&job, INPUT, slabs.place.in[INPUT])), count};
    copy_tile(&job, &tile, INPUT);
    barrier(CLK_LOCAL_MEM_FENCE);

#ifdef TEAMED
    const division_t me = divide(get_local_id(0), geometry.across);
    const bool working = me.quotient < geometry.down && me.remainder < outputs;
    const share_t share = find_share(&job, &tile, me.remainder, me.quotient, geometry.down);
#if GATHERS
    if (working)
        job.table[me.quotient * outputs + me.remainder].accumulator = gather_share(&job, &share);
    merge_rows(&job, geometry.down, outputs);
#endif
    if (working)
        conclude(&job, &share, GATHERS ? job.table[me.remainder].accumulator : empty_accumulator());
#else
    for (uint output = get_local_id(0); output < outputs; output += get_local_size(0))
    {
        const share_t share = find_share(&job, &tile, output, 0, 1);
        conclude(&job, &share, gather_share(&job, &share));
    }
#endif
#if REWRITES && OUTPUT_ACCESS != SCATTERED
    barrier(CLK_LOCAL_MEM_FENCE);
    copy_tile(&job, &tile, OUTPUT);
#endif
}
