// Walks down a strip of WIDTH columns with an accumulator for each. `down` work-items take its steps in turn.
// A step covers `fold` elements of the run, and lane i stays on the lane_row[i]-th of them.

INLINE void sweep(const job_t *job, place_t start, uint member, index_t fold, const uint lane_row[WIDTH],
                  accumulator_t accumulators[WIDTH])
{
    const geometry_t *geometry = job->geometry;
    const index_t length = geometry->run.length.value;
    const index_t end = part_end(geometry);
    start.in[INPUT] += job->input.first;

    for (index_t n = part_begin(geometry) + member; n < end; n += UNROLL * geometry->down)
    {
        index_t position[UNROLL], index[UNROLL], rows_left[UNROLL];
        uint wanted = 0;
        bool whole = true;
        UNROLLED (u, UNROLL)
        {
            const step_t step = find_step(geometry, start, n + u * geometry->down);
            const index_t row = step.along * fold;
            const bool inside = n + u * geometry->down < end;
            position[u] = moved(step.run_start, &geometry->run, row).in[INPUT];
            index[u] = step.run_index + row;
            rows_left[u] = !inside ? 0 : fold == 1 ? 1 : length - row;
            wanted |= (uint)inside << u;
            whole &= rows_left[u] >= fold;
        }
        vector_t vectors[UNROLL];
        load_vectors(&job->input, position, wanted, vectors);

        chunk_t chunks[WIDTH];
        UNROLLED (i, WIDTH)
            UNROLLED (u, UNROLL)
            {
                chunks[i].value[u] = decode(vectors[u].lane[i], job->scalars);
                chunks[i].index[u] = index[u] + lane_row[i];
            }
        if (whole)
        {
            UNROLLED (i, WIDTH)
                accumulate(&accumulators[i], &chunks[i], FIRST_BITS(UNROLL));
            continue;
        }
        UNROLLED (i, WIDTH)
        {
            uint present = 0;
            UNROLLED (u, UNROLL)
                present |= (uint)(lane_row[i] < rows_left[u]) << u;
            accumulate(&accumulators[i], &chunks[i], present);
        }
    }
}
