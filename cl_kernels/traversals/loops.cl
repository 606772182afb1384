// The traversal for CPUs. A group is one work-item, and the compiler makes vectors of its plain loops over lanes.
// It takes `down` strips, each of `across` outputs along the line. A step has FOLD elements of an output, a power of
// two that no run is shorter than. Each of those is a lane, with an accumulator of its own in a table. With
// SIDE_BY_SIDE a step has the lanes of all the strip's outputs; else the outputs take turns.

#define FOLDS (FOLD > 1 || !SIDE_BY_SIDE)
#define VECTORIZED _Pragma("clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)")
#define EACH_LANE(j, count) VECTORIZED for (size_t j = 0; j < (count); ++j)

// Each word of the entries has an array to itself, so that a vector of them is one load.
typedef struct
{
    local uint *words;
    size_t pitch;
} table_t;

typedef union
{
    entry_t entry;
    uint word[sizeof(entry_t) / 4];
} entry_words_t;

INLINE entry_t get(table_t table, size_t n)
{
    entry_words_t words;
    UNROLLED (w, sizeof(entry_t) / 4)
        words.word[w] = table.words[w * table.pitch + n];
    return words.entry;
}

INLINE void put(table_t table, size_t n, entry_t entry)
{
    const entry_words_t words = {entry};
    UNROLLED (w, sizeof(entry_t) / 4)
        table.words[w * table.pitch + n] = words.word[w];
}

INLINE table_t from_entry(table_t table, size_t n)
{
    table.words += n;
    return table;
}

typedef struct
{
    place_t place;
    index_t index;
    uint skipped; // lanes, from the first
} step_t;

// Lanes that walk together: `columns` outputs from `start`, through the steps from `first` to `end`.
typedef struct
{
    place_t start;
    uint columns;
    index_t first, end;
} walk_t;

// Masked loads are slow, so every lane has an element: a run's last step overlaps the one before, and the steps
// after the walk's end repeat its last.
INLINE step_t find_step(const geometry_t *geometry, const walk_t *walk, index_t n)
{
    const division_t steps = divide_steps(geometry, min(n, walk->end - 1));
    const run_t run = find_run(geometry, walk->start, steps.quotient);
    const index_t new_row = steps.remainder * FOLD;
    const index_t row = FOLD > 1 ? min(new_row, geometry->run.length.value - FOLD) : new_row;
    const step_t step = {moved(run.start, &geometry->run, row), run.first_index + row,
                         (n < walk->end ? new_row - row : FOLD) * walk->columns};
    return step;
}

// A lane's row in its step, and its column.
INLINE division_t lane_seat(const geometry_t *geometry, index_t j)
{
    const division_t plain = {SIDE_BY_SIDE ? 0 : j, SIDE_BY_SIDE ? j : 0};
    return SIDE_BY_SIDE & FOLDS ? divide(j, geometry->across) : plain;
}

typedef struct
{
    job_t job;
    place_t place;
} lane_t;

// Where lanes are neighbours the pointer moves, not the position: the compiler must see that it cannot wrap.
INLINE lane_t find_lane(const job_t *job, place_t place, size_t j, division_t seat)
{
    lane_t lane = {*job, moved(moved(place, &job->geometry->run, seat.quotient), &job->geometry->line, seat.remainder)};
    UNROLLED (operand, OPERANDS)
    {
        lane.job.first[operand] += access_of(operand) == UNALIGNED ? j * size_of(operand) : 0;
        if (access_of(operand) == UNALIGNED || access_of(operand) == BROADCAST)
            lane.place.in[operand] = place.in[operand];
    }
    return lane;
}

INLINE void gather_round(const job_t *job, const step_t *steps, bool full, uint lanes, table_t table)
{
    EACH_LANE (j, lanes)
    {
        const division_t seat = lane_seat(job->geometry, j);
        chunk_t chunk;
        uint present = 0;
        UNROLLED (u, UNROLL)
        {
            const lane_t lane = find_lane(job, steps[u].place, j, seat);
            chunk.element[u] = element_at(&lane.job, lane.place, steps[u].index + seat.quotient);
            present |= (uint)(full | ((uint)j >= steps[u].skipped)) << u;
        }
        entry_t entry = get(table, j);
        accumulate(&entry.accumulator, &chunk, present, job->scalars);
        put(table, j, entry);
    }
}

INLINE void gather(const job_t *job, const walk_t *walk, table_t table)
{
    const uint lanes = FOLD * walk->columns;
    EACH_LANE (j, lanes)
        put(table, j, (entry_t){empty_accumulator()});
    for (index_t n = walk->first; n < walk->end; n += UNROLL)
    {
        step_t steps[UNROLL];
        bool full = true;
        UNROLLED (u, UNROLL)
        {
            steps[u] = find_step(job->geometry, walk, n + u);
            full &= steps[u].skipped == 0;
        }
        if (full)
            gather_round(job, steps, true, lanes, table);
        else
            gather_round(job, steps, false, lanes, table);
    }
}

// Merges neighbouring rows from one table into the other, and back, until the first has an entry for each output.
INLINE void merge_lanes(const job_t *job, uint outputs, table_t *first, table_t *second)
{
    const uint apart = SIDE_BY_SIDE ? outputs : 1;
    for (uint rows = FOLD / 2; FOLDS && rows > 0; rows /= 2)
    {
        const table_t from = *first, to = *second;
        EACH_LANE (j, rows * outputs)
        {
            const size_t n = 2 * j - lane_seat(job->geometry, j).remainder;
            put(to, j, (entry_t){merged(get(from, n).accumulator, get(from, n + apart).accumulator, job->scalars)});
        }
        *first = to;
        *second = from;
    }
}

#if REWRITES
INLINE void rewrite_walk(const job_t *job, const walk_t *walk, table_t summaries)
{
    const geometry_t *geometry = job->geometry;
    const summary_t only = get(summaries, 0).summary;
    for (index_t n = walk->first, steps; n < walk->end; n += steps)
    {
        // With one summary for all lanes, the rest of a run is one loop.
        const division_t at = divide_steps(geometry, n);
        steps = SIDE_BY_SIDE ? 1 : min(walk->end - n, geometry->run_steps.value - at.remainder);
        const index_t row = at.remainder * FOLD, rows = min(steps * FOLD, geometry->run.length.value - row);
        const place_t place = moved(find_run(geometry, walk->start, at.quotient).start, &geometry->run, row);
        EACH_LANE (j, rows * walk->columns)
        {
            const lane_t lane = find_lane(job, place, j, lane_seat(geometry, j));
            const summary_t summary = SIDE_BY_SIDE ? get(summaries, j).summary : only;
            store_at(&lane.job, OUTPUT, lane.place,
                     rewritten_at(&lane.job, &summary, element_at(&lane.job, lane.place, 0), lane.place));
        }
    }
}
#endif

INLINE void work_strip(const job_t *job, index_t strip)
{
    const geometry_t *geometry = job->geometry;
    const division_t line = divide(strip, geometry->pieces);
    const index_t column = line.remainder * geometry->across.value;
    const index_t first_output = line.quotient * geometry->line.length.value + column;
    if (first_output >= geometry->outputs)
        return;
    const uint outputs = min(geometry->across.value, geometry->line.length.value - column);
    const place_t start = moved(outer_place(job, line.quotient), &geometry->line, column);
    const index_t first = (index_t)get_group_id(1) * geometry->part_steps;
    walk_t walk = {start, SIDE_BY_SIDE ? outputs : 1, first, min(first + geometry->part_steps, geometry->steps)};
    const uint turns = SIDE_BY_SIDE ? 1 : outputs;

    const size_t entries = geometry->across.value * FOLD;
    table_t table = {(local uint *)job->table, 2 * entries}, spare = from_entry(table, entries);
#if GATHERS
    for (uint turn = 0; turn < turns; ++turn)
    {
        walk.start = moved(start, &geometry->line, turn);
        gather(job, &walk, from_entry(table, turn * FOLD));
    }
    merge_lanes(job, outputs, &table, &spare);
#endif

#if REWRITES
    EACH_LANE (j, SIDE_BY_SIDE ? outputs * FOLD : outputs)
    {
        const index_t n = SIDE_BY_SIDE & FOLDS ? lane_seat(geometry, j).remainder : j;
        entry_t entry = get(table, SIDE_BY_SIDE & FOLDS ? n : j);
        entry.summary = summary_of(job, entry.accumulator, first_output + n, moved(start, &geometry->line, n));
        put(spare, j, entry);
    }
    for (uint turn = 0; turn < turns; ++turn)
    {
        walk.start = moved(start, &geometry->line, turn);
        rewrite_walk(job, &walk, from_entry(spare, turn));
    }
#else
    if (geometry->parts > 1)
        for (uint n = 0; n < outputs; ++n)
            deliver(job, get(table, n).accumulator, first_output + n, start);
#ifndef IS_LAYER
    else
        EACH_LANE (j, outputs)
        {
            const lane_t lane = find_lane(job, start, j, (division_t){0, j});
            store_at(&lane.job, OUTPUT, lane.place, finished(&lane.job, get(table, j).accumulator, lane.place));
        }
#endif
#endif
}

kernel void loops(JOB_ARGUMENTS)
{
    const job_t job = JOB;
    for (index_t n = 0; n < geometry.down; ++n)
        work_strip(&job, (index_t)get_group_id(0) * geometry.down + n);
}
