// Slabs so small that neighbouring work-items could not load neighbouring vectors of them. A group copies its
// slabs to local memory as one flat tile; then `down` work-items reduce each output from there.

// Returns where the first slab starts in the tile.
INLINE local const input_t *copy_tile(const job_t *job, const slabs_t *slabs, local uint4 *tile)
{
    const geometry_t *geometry = job->geometry;
    const index_t start = job->input.first + slabs->place.in[INPUT];
    const uint elements = slabs->count * geometry->run.length.value * geometry->pitch.value;
    const uint count = (start % WIDTH + elements + WIDTH - 1) / WIDTH;
    const uint group = get_local_size(0);
    for (uint n = get_local_id(0); n < count; n += UNROLL * group)
    {
        index_t position[UNROLL];
        uint wanted = 0;
        UNROLLED (u, UNROLL)
        {
            position[u] = aligned_below(start) + (n + u * group) * WIDTH;
            wanted |= (uint)(n + u * group < count) << u;
        }
        vector_t vectors[UNROLL];
        load_vectors(&job->input, position, wanted, vectors);
        UNROLLED (u, UNROLL)
            if (wanted >> u & 1)
                tile[n + u * group] = vectors[u].words;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return (local const input_t *)tile + start % WIDTH;
}

INLINE void take_chunk(const job_t *job, local const input_t *run, uint first, uint team, uint present,
                       accumulator_t *accumulator)
{
    chunk_t chunk;
    UNROLLED (i, CHUNK)
    {
        chunk.index[i] = first + i * team;
        const uint position = chunk.index[i] * job->geometry->pitch.value;
        chunk.value[i] = decode(present >> i & 1 ? run[position] : 0, job->scalars);
    }
    accumulate(accumulator, &chunk, present);
}

INLINE accumulator_t reduce_in_tile(const job_t *job, local const input_t *tile, division_t slab, uint member,
                                    uint team)
{
    const uint length = job->geometry->run.length.value;
    local const input_t *run = tile + (uint)(slab.quotient * length * job->geometry->pitch.value + slab.remainder);
    accumulator_t accumulator = empty_accumulator();
    uint n = member;
    for (; n + (CHUNK - 1) * team < length; n += CHUNK * team)
        take_chunk(job, run, n, team, FIRST_BITS(CHUNK), &accumulator);
    if (n < length)
    {
        uint present = 1;
        UNROLLED (i, CHUNK - 1)
            present |= (uint)(n + i * team < length) << i;
        take_chunk(job, run, n, team, present, &accumulator);
    }
    return accumulator;
}

kernel void tile(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const slabs_t slabs = group_slabs(&geometry);
    const uint outputs = slabs.count * geometry.line.length.value;
    local const input_t *elements = copy_tile(&job, &slabs, scratch);
#ifdef TEAMED
    const division_t me = divide(get_local_id(0), geometry.across);
    accumulator_t share = empty_accumulator();
    if (me.quotient < geometry.down && me.remainder < outputs)
        share = reduce_in_tile(&job, elements, divide(me.remainder, geometry.line.length), me.quotient, geometry.down);
    barrier(CLK_LOCAL_MEM_FENCE); // the table takes the tile's place
    local accumulator_t *table = (local accumulator_t *)scratch;
    table[get_local_id(0)] = share;
    merge_rows(table, geometry.down, geometry.across.value);
#endif
    for (uint i = get_local_id(0); i < outputs; i += get_local_size(0))
    {
        const division_t slab = divide(i, geometry.line.length);
#ifdef TEAMED
        const accumulator_t accumulator = table[i];
#else
        const accumulator_t accumulator = reduce_in_tile(&job, elements, slab, 0, 1);
#endif
        job.output[slab_place(&geometry, &slabs, slab.quotient, slab.remainder).in[OUTPUT]] =
            final_value(&job, accumulator);
    }
}
