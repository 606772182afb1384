// The reduced elements are neighbours. `across` work-items share a row, and a group has `down` rows.
// A step is an aligned vector, so the first and last of a run may hold elements of its neighbours, which are masked.

// The lanes inside a run of `length`, for a vector whose first lane is element `first`; that wraps if it is before it.
INLINE uint lanes_inside(index_t first, index_t length)
{
    const index_t end = first + WIDTH;
    const uint before = end < WIDTH ? WIDTH - end : 0;
    const uint after = min(sub_sat(end, length), (index_t)WIDTH);
    return FIRST_BITS(WIDTH - after) & ~FIRST_BITS(before);
}

INLINE accumulator_t reduce_row(const job_t *job, place_t start, uint member)
{
    const geometry_t *geometry = job->geometry;
    const index_t team = geometry->across.value;
    const index_t length = geometry->run.length.value;
    const index_t whole_below = length - (WIDTH - 1);
    start.in[INPUT] += job->input.first;
    index_t end = part_end(geometry);
#if RUN_RANK == 0
    end = min(end, (start.in[INPUT] % WIDTH + length + WIDTH - 1) / WIDTH);
#endif

    accumulator_t accumulator = empty_accumulator();
    for (index_t n = part_begin(geometry) + member; n < end; n += UNROLL * team)
    {
        index_t position[UNROLL], first[UNROLL], run_index[UNROLL];
        uint wanted = 0;
        UNROLLED (u, UNROLL)
        {
            const step_t step = find_step(geometry, start, n + u * team);
            const index_t run_start = step.run_start.in[INPUT];
            position[u] = aligned_below(run_start) + step.along * (WIDTH > 1 ? WIDTH : geometry->pitch.value);
            first[u] = step.along * WIDTH - run_start % WIDTH;
            run_index[u] = step.run_index;
            wanted |= (uint)(n + u * team < end && (RUN_RANK == 0 || first[u] + WIDTH < length + WIDTH)) << u;
        }
        vector_t vectors[UNROLL];
        load_vectors(&job->input, position, wanted, vectors);

        UNROLLED (u, UNROLL)
        {
            if (!(wanted >> u & 1))
                continue;
            chunk_t chunk;
            UNROLLED (i, WIDTH)
            {
                chunk.value[i] = decode(vectors[u].lane[i], job->scalars);
                chunk.index[i] = run_index[u] + first[u] + i;
            }
            if (WIDTH == 1 || first[u] < whole_below)
                accumulate(&accumulator, &chunk, FIRST_BITS(WIDTH));
            else
                accumulate(&accumulator, &chunk, lanes_inside(first[u], length));
        }
    }
    return accumulator;
}

kernel void rows(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    const division_t me = divide(get_local_id(0), geometry.across);
    const index_t first_row = (index_t)get_group_id(0) * geometry.down;
    const index_t row = first_row + me.quotient;

    accumulator_t accumulator = empty_accumulator();
    if (row < geometry.outputs)
        accumulator = reduce_row(&job, outer_place(&geometry, row), me.remainder);
#ifdef TEAMED
    local accumulator_t *table = (local accumulator_t *)scratch;
    table[me.remainder * geometry.down + me.quotient] = accumulator;
    merge_rows(table, geometry.across.value, geometry.down);
    const index_t n = first_row + get_local_id(0);
    if (get_local_id(0) < geometry.down && n < geometry.outputs)
        deliver(&job, n, outer_place(&geometry, n), table[get_local_id(0)]);
#else
    if (row < geometry.outputs)
        deliver(&job, row, outer_place(&geometry, row), accumulator);
#endif
}
