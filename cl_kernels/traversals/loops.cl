// The traversal for CPUs. A group is one work-item, and the compiler makes vectors of its plain loops over lanes.
// It takes some strips, each of several outputs along the line. A step has RUN_LANES elements of an output, a power of
// two that no run is shorter than. Each of those is a lane, with an accumulator of its own in a table. With
// SIDE_BY_SIDE a step has the lanes of all the strip's outputs; else the outputs take turns.

#include "../engine/results.cl"

#define PRAGMA(words) _Pragma(#words)
#define EACH_LANE_BY(width, j, first, end)                                                                             \
    PRAGMA(clang loop vectorize(assume_safety) vectorize_width(width) interleave_count(1))                             \
    for (size_t j = (first); j < (end); ++j)
#define EACH_LANE(j, count) EACH_LANE_BY (16, j, 0, count)

// Where loads of any size can be masked, that is quicker for a tail than single elements.
#ifdef __AVX512BW__
#define MASKED PRAGMA(clang loop vectorize_predicate(enable))
#else
#define MASKED
#endif

// A CPU's own prefetcher stops at the end of each page. A sum gains a fifth.
#if defined(__x86_64__) || defined(__aarch64__)
#define prefetch_next_page(from) __builtin_prefetch((const void *)((size_t)(from) + 4096), 0, 2)
#else
#define prefetch_next_page(from)
#endif

// Each word of the table's entries has an array to itself, `pitch` long, so that a vector of them is one load.
typedef union
{
    accumulator_t accumulator;
#if IS_LAYER
    summary_t summary;
#endif
    uint word[sizeof(accumulator_t) / 4];
} entry_t;

#define half_table(own) ((size_t)(own)->strip_outputs.value * RUN_LANES)

INLINE void get(const loops_t *own, local const uint *table, size_t n, entry_t *entry)
{
    UNROLLED (w, sizeof(entry_t) / 4)
        entry->word[w] = table[w * 2 * half_table(own) + n];
}

INLINE void put(const loops_t *own, local uint *table, size_t n, const entry_t *entry)
{
    UNROLLED (w, sizeof(entry_t) / 4)
        table[w * 2 * half_table(own) + n] = entry->word[w];
}

// Lanes that walk together: `columns` outputs from `start`, through the steps from `first` to `end`.
typedef struct
{
    place_t start;
    uint columns;
    index_t first, end;
    index_t length; // the elements of a run that count
} walk_t;

typedef struct
{
    place_t place;
    index_t index;
    uint skipped; // lanes, from the first
} step_t;

// Masked loads are slow, so every lane has an element: a run's last step overlaps the one before, and the steps
// after the walk's end repeat its last. A run that ends within its first step has fewer lanes.
INLINE void find_step(const job_t *job, const loops_t *own, const walk_t *walk, index_t n, step_t *step)
{
    const index_t run = which_run(min(n, walk->end - 1), &own->run_steps);
    const index_t first_new = within_run(min(n, walk->end - 1), &own->run_steps) * RUN_LANES;
    const index_t element = RUN_LANES > 1 ? min(first_new, sub_sat(walk->length, (index_t)RUN_LANES)) : first_new;
    find_element(job, &walk->start, run, element, &step->place);
    step->index = index_of(job, run, element);
    step->skipped = (n < walk->end ? first_new - element : RUN_LANES) * walk->columns;
}

// The same for the u-th of the only round.
INLINE void find_sure_step(const job_t *job, const walk_t *walk, uint u, step_t *step)
{
    step->index = u + 1 < SURE_STEPS || RUN_LANES == 1 ? u * RUN_LANES : walk->length - RUN_LANES;
    move(&walk->start, run_of(job), step->index, &step->place);
    step->skipped = (u * RUN_LANES - step->index) * walk->columns;
}

// How far a step's j-th lane is along the run, and along the line.
#define along_run(own, j) (!SIDE_BY_SIDE ? (index_t)(j) : RUN_LANES > 1 ? quotient_of(j, &(own)->strip_outputs) : 0)
#define along_line(own, j) (!SIDE_BY_SIDE ? 0 : RUN_LANES > 1 ? remainder_of(j, &(own)->strip_outputs) : (index_t)(j))

// From one lane to the next, in elements, if it is a constant.
#define lane_stride(operand) (access_of(operand) == ADJACENT ? 1 : (operand) == INPUT ? LINE_STRIDE : 0)

// A lane sees the job from its own position. Where lanes are neighbours the pointer moves, not the position: the
// compiler must see that it cannot wrap.
typedef struct
{
    job_t job;
    place_t place;
} lane_t;

INLINE void find_lane(const job_t *job, const place_t *first, size_t j, index_t element, index_t column, lane_t *lane)
{
    lane->job.scalars = job->scalars;
    work_of(&lane->job)->count = work_of(job)->count;
    move(first, run_of(job), element, &lane->place);
    move(&lane->place, line_of(job), column, &lane->place);
    EACH_TOUCHED(operand, lane->job.offset[operand] = job->offset[operand]);
    EACH_TOUCHED(operand, lane->job.base[operand] = job->base[operand] + j * lane_stride(operand) * size_of(operand));
    EACH_TOUCHED(operand, if (access_of(operand) != SCATTERED || lane_stride(operand) > 0) lane->place.in[operand] =
                              first->in[operand]);
}

// LLVM forgets that the lanes are independent in a call from which it drops an unused argument, and then tests the
// addresses for overlap at each round. So the loads are made by a function that uses all of its own.
INLINE void gather_round(const job_t *job, const loops_t *own, const step_t *steps, bool full, uint lanes,
                         local uint *table)
{
    UNROLLED (u, SIDE_BY_SIDE || INPUT_ACCESS != ADJACENT ? 0 : UNROLL)
        if (u * RUN_LANES * size_of(INPUT) % 64 == 0)
            prefetch_next_page(address(job, INPUT, steps[u].place.in[INPUT]));
    EACH_LANE_BY (SIDE_BY_SIDE ? 16 : RUN_LANES, j, 0, lanes)
    {
        chunk_t chunk;
        UNROLLED (u, UNROLL)
        {
            lane_t lane;
            find_lane(job, &steps[u].place, j, along_run(own, j), along_line(own, j), &lane);
            load_element(&lane.job, &chunk, u, &lane.place, steps[u].index + along_run(own, j),
                         full | (u + 1 < SURE_STEPS) | ((uint)j >= steps[u].skipped));
        }
        entry_t entry;
        if (SURE_STEPS > 0)
            clear_accumulator(&entry.accumulator);
        else
            get(own, table, j, &entry);
        accumulate(&entry.accumulator, &chunk, &job->scalars);
        put(own, table, j, &entry);
    }
}

INLINE void gather(const job_t *job, const loops_t *own, const walk_t *walk, local uint *table)
{
    const uint lanes = RUN_LANES * walk->columns;
    step_t steps[UNROLL];
    if (SURE_STEPS > 0)
    {
        REPEAT(u, UNROLL, find_sure_step(job, walk, u, &steps[u]));
        gather_round(job, own, steps, RUN_LANES == 1, lanes, table);
        return;
    }
    EACH_LANE (j, lanes)
    {
        entry_t entry;
        clear_accumulator(&entry.accumulator);
        put(own, table, j, &entry);
    }
    const uint present = ENDS_EARLY ? min((index_t)lanes, walk->length) : lanes;
    for (index_t n = walk->first; n < walk->end; n += UNROLL)
    {
        REPEAT(u, UNROLL, find_step(job, own, walk, n + u, &steps[u]));
        bool full = true;
        UNROLLED (u, UNROLL)
            full &= steps[u].skipped == 0;
        if (full)
            gather_round(job, own, steps, true, present, table);
        else
            gather_round(job, own, steps, false, present, table);
    }
}

#define other_half(job, own, half_)                                                                                    \
    ((local uint *)(job)->scratch + ((half_) == (local uint *)(job)->scratch ? half_table(own) : 0))

// Merges neighbouring lanes from one half of the table into the other, and back, until each output has one entry.
// Returns the half that has them.
INLINE local uint *merge_lanes(const job_t *job, const loops_t *own, uint outputs)
{
    local uint *from = (local uint *)job->scratch, *to = from + half_table(own);
    for (uint left = RUN_LANES / 2; left > 0; left /= 2)
    {
        EACH_LANE (j, left * outputs)
        {
            const size_t n = 2 * j - along_line(own, j);
            entry_t entry, other;
            get(own, from, n, &entry);
            get(own, from, n + (SIDE_BY_SIDE ? outputs : 1), &other);
            merge_into(&entry.accumulator, &other.accumulator, &job->scalars);
            put(own, to, j, &entry);
        }
        local uint *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}

#if REWRITES
// With SIDE_BY_SIDE each lane has a summary; else the first serves them all.
#define REWRITE_LANE(j)                                                                                                \
    do                                                                                                                 \
    {                                                                                                                  \
        lane_t lane;                                                                                                   \
        find_lane(job, &place, j, along_run(own, j), along_line(own, j), &lane);                                       \
        entry_t entry;                                                                                                 \
        if (SIDE_BY_SIDE)                                                                                              \
            get(own, summaries, j, &entry);                                                                            \
        rewrite_element(&lane.job, SIDE_BY_SIDE ? &entry.summary : &only.summary, &lane.place);                        \
    } while (0)

INLINE void rewrite_walk(const job_t *job, const loops_t *own, const walk_t *walk, local const uint *summaries)
{
    entry_t only;
    get(own, summaries, 0, &only);
    for (index_t n = walk->first, steps; n < walk->end; n += steps)
    {
        // With one summary, the rest of a run is one loop.
        const index_t in_run = within_run(n, &own->run_steps), element = in_run * RUN_LANES;
        steps = SIDE_BY_SIDE ? 1 : min(walk->end - n, own->run_steps.value - in_run);
        const index_t elements = min(steps * RUN_LANES, walk->length - element);
        place_t place;
        find_element(job, &walk->start, which_run(n, &own->run_steps), element, &place);
        const size_t lanes = elements * walk->columns, whole = lanes / 16 * 16;
        EACH_LANE (j, whole)
            REWRITE_LANE(j);
        MASKED EACH_LANE_BY (16, j, whole, lanes) REWRITE_LANE(j);
    }
#if ENDS_EARLY
    // The results of the part's elements that are left out.
    const index_t first = max(walk->length, walk->first * RUN_LANES);
    const index_t end = min(work_of(job)->count, part_end(job, work_of(job)->steps) * RUN_LANES);
    place_t place;
    move(&walk->start, run_of(job), first, &place);
    EACH_LANE (j, sub_sat(end, first))
    {
        lane_t lane;
        find_lane(job, &place, j, j, 0, &lane);
        store_at(&lane.job, OUTPUT, &lane.place, encode_real(LEFT_OUT, &job->scalars));
    }
#endif
}
#endif

#define strip_column(own, strip) (remainder_of(strip, &(own)->line_strips) * (own)->strip_outputs.value)

INLINE void find_strip_outputs(const job_t *job, const loops_t *own, index_t strip, span_t *outputs)
{
    const index_t line = line_of(job)->length.value;
    outputs->first = quotient_of(strip, &own->line_strips) * line + strip_column(own, strip);
    outputs->count = min(own->strip_outputs.value, line - strip_column(own, strip));
}

// In a split, a group has one strip.
#define find_group_outputs(job, own, outputs) find_strip_outputs(job, own, group_number(), outputs)

// Puts the walk on the output that is `turn` along the line from the strip's first.
INLINE void take_turn(const job_t *job, const place_t *start, index_t first_output, uint turn, walk_t *walk)
{
    move(start, line_of(job), turn, &walk->start);
    walk->length = present_length(job, first_output + turn, &walk->start);
    walk->end = part_end(job, ENDS_EARLY ? (walk->length + RUN_LANES - 1) / RUN_LANES : work_of(job)->steps);
}

INLINE void work_strip(const job_t *job, const loops_t *own, index_t strip)
{
    span_t span;
    find_strip_outputs(job, own, strip, &span);
    const index_t first_output = span.first;
    if (first_output >= work_of(job)->outputs)
        return;
    const uint outputs = span.count, turns = SIDE_BY_SIDE ? 1 : outputs;
    place_t start;
    find_outer(job, 1, quotient_of(strip, &own->line_strips), &start);
    move(&start, line_of(job), strip_column(own, strip), &start);
    walk_t walk;
    walk.columns = SIDE_BY_SIDE ? outputs : 1;
    walk.first = part_start(job);

    local uint *table = (local uint *)job->scratch;
#if GATHERS
    for (uint turn = 0; turn < turns; ++turn)
    {
        take_turn(job, &start, first_output, turn, &walk);
        gather(job, own, &walk, table + turn * RUN_LANES);
    }
    table = merge_lanes(job, own, outputs);
#endif

#if REWRITES
    local uint *summaries = other_half(job, own, table);
    EACH_LANE (j, SIDE_BY_SIDE ? outputs * RUN_LANES : outputs)
    {
        const bool folded = SIDE_BY_SIDE && RUN_LANES > 1;
        const size_t n = folded ? along_line(own, j) : j;
        entry_t whole, entry;
        if (GATHERS)
            get(own, table, n, &whole);
        UNROLLED (w, sizeof(entry_t) / 4)
            entry.word[w] = 0;
        find_summary(job, &whole.accumulator, first_output + n, j == n, &entry.summary);
        put(own, summaries, j, &entry);
    }
    for (uint turn = 0; turn < turns; ++turn)
    {
        take_turn(job, &start, first_output, turn, &walk);
        rewrite_walk(job, own, &walk, summaries + turn);
    }
#elif HAS_WORKSPACE
    for (uint n = 0; n < outputs; ++n)
    {
        entry_t entry;
        get(own, table, n, &entry);
        deliver(job, &entry.accumulator, first_output + n);
    }
#else
    EACH_LANE (j, outputs)
    {
        lane_t lane;
        find_lane(job, &start, j, 0, j, &lane);
        entry_t entry;
        get(own, table, j, &entry);
        const ulong source = load_at(&lane.job, BIAS, &lane.place);
        store_at(&lane.job, OUTPUT, &lane.place, finished(&lane.job, &entry.accumulator, source));
        store_at(&lane.job, SECOND, &lane.place, second_finished(&lane.job, &entry.accumulator));
    }
#endif
}

INLINE void traverse(const job_t *job, const loops_t *own)
{
    for (index_t n = 0; n < own->group_strips; ++n)
        work_strip(job, own, group_number() * own->group_strips + n);
}
