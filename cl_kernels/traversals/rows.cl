// The reduced elements are neighbours. A row is all the elements of one output; a team shares it, and a group has
// several. The steps are the whole, aligned vectors of each run. The elements around them, its edges, go one by one.

#include "../engine/team.cl"
#include "../engine/walk.cl"
#if REWRITES
#include "../engine/rewrite.cl"
#endif

// False if a tensor was given another offset after its access was chosen. All elements are then edges.
INLINE bool has_steps(const job_t *job, const place_t *start)
{
    bool aligned = true;
    EACH_TOUCHED(operand, if (operand != LEADER && access_of(operand) == ALIGNED) aligned &=
                          past_piece(job, operand, start->in[operand] + head_of(job, start)) == 0);
    return aligned;
}

// A work-item's position in its group.
typedef struct
{
    index_t first_row; // of the group
    uint rows;
    uint row, member; // which of those is its own, and its number in that row's team
} post_t;

#define is_working(post) ((post)->row < (post)->rows)

INLINE void find_group_outputs(const job_t *job, const rows_t *own, span_t *outputs)
{
    outputs->first = group_number() * own->group_rows;
    outputs->count = min(own->group_rows, work_of(job)->outputs - outputs->first);
}

// Of a single run, which may end before its head does.
#define present_head(job, walker)                                                                                      \
    (ENDS_EARLY ? min((index_t)head_of(job, &(walker)->start), (walker)->length) : head_of(job, &(walker)->start))

// A row that ends early has no edges there, which would cost it half as much again, if it can end with a whole vector.
INLINE index_t filled_up(const job_t *job, const place_t *start, index_t length)
{
    const uint head = head_of(job, start);
    const index_t longer = length + (head - length) % WIDTH;
    return length > head && longer <= run_of(job)->length.value && has_steps(job, start) ? longer : length;
}

INLINE void take_post(const job_t *job, const rows_t *own, uint work_item, post_t *post, walker_t *walker)
{
    const bool alone = GATHERS && !TEAMED;
    const uint team = alone ? 1 : own->team.value;
    span_t rows;
    find_group_outputs(job, own, &rows);
    post->first_row = rows.first;
    post->rows = rows.count;
    post->row = alone ? work_item : quotient_of(work_item, &own->team);
    post->member = work_item - post->row * team;

    const axis_t *run = run_of(job);
    const index_t output = is_working(post) ? post->first_row + post->row : 0;
    find_output(job, output, &walker->start);
    walker->present = present_length(job, output, &walker->start);
    walker->length = ENDS_EARLY ? filled_up(job, &walker->start, walker->present) : walker->present;
    UNROLLED (i, WIDTH)
    {
        EACH_TOUCHED(operand, walker->lane[i].in[operand] = i * stride_of(run, operand));
        walker->lane_index[i] = i;
    }
    walker->lanes = ALL_LANES;
    EACH_TOUCHED(operand, walker->aligned[operand] = true);
    walker->step_length = WIDTH;
    walker->run_steps = own->run_steps;
    const index_t steps = REDUCED_RANK > 1 ? work_of(job)->steps : (walker->length - present_head(job, walker)) / WIDTH;
    if (PAIRS_STEPS)
        walker->turned = misalignment(job, OUTPUT, walker->start.in[OUTPUT] + head_of(job, &walker->start), 32) / 16;
    join_team(job, post->member, team, is_working(post) && has_steps(job, &walker->start) ? steps : 0, walker);
}

// Some of a round's vectors as one chunk.
INLINE void gather_steps(const job_t *job, const walker_t *walker, const round_t *round, uint first, uint count,
                         accumulator_t *accumulator)
{
    chunk_t chunk;
    UNROLLED (i, CHUNK)
    {
        const uint u = first + min(i / WIDTH, count - 1);
        const bool counts = !ENDS_EARLY || i % WIDTH < present_lanes(walker, &round->step[u]);
        take_lane(job, walker, round, u, i % WIDTH, i / WIDTH < count && counts, &chunk, i);
    }
    accumulate(accumulator, &chunk, &job->scalars);
}

#define CHUNK_STEPS (CHUNK / WIDTH)

// The steps of a round from `first` on that would fill a chunk, or those of them that are wanted.
INLINE void gather_chunk(const job_t *job, const walker_t *walker, const round_t *round, uint first,
                         accumulator_t *accumulator)
{
    const uint count = min((uint)CHUNK_STEPS, UNROLL - first);
    bool whole = true;
    UNROLLED (u, ENDS_EARLY ? 1 : count)
        whole = whole && round->step[first + u].wanted;
    // In a single run, the last step is the first to be missing; in a single round, the only one.
    if (whole)
        gather_steps(job, walker, round, first, count, accumulator);
    else if (REDUCED_RANK == 1 && SURE_STEPS > 0 && CHUNK_STEPS > 1 && count > 1)
        gather_steps(job, walker, round, first, count - 1, accumulator);
    else if (CHUNK_STEPS > 1 && !ENDS_EARLY)
        REPEAT(u, CHUNK_STEPS - (REDUCED_RANK == 1),
               if (u + (REDUCED_RANK == 1) < count && round->step[first + u].wanted)
                   gather_steps(job, walker, round, first + u, 1, accumulator));
}

// Returns the step at which the last round starts.
INLINE index_t gather_rounds(const job_t *job, const walker_t *walker, round_t *round, accumulator_t *accumulator)
{
    index_t last = walker->first;
    for (index_t n = walker->first; GATHERS && n < walker->end; n += round_length(walker))
    {
        last = n;
        load_round(job, walker, n, false, round);
        REPEAT(chunk, (UNROLL + CHUNK_STEPS - 1) / CHUNK_STEPS,
               gather_chunk(job, walker, round, chunk * CHUNK_STEPS, accumulator));
        if (SURE_STEPS > 0)
            break;
    }
    return last;
}

// Each of several runs has 2 * WIDTH slots for its edges, of which it fills the first few.
INLINE index_t edge_slots(const job_t *job, const walker_t *walker)
{
    const index_t length = walker->length, head = present_head(job, walker);
    if (!has_steps(job, &walker->start))
        return ENDS_EARLY ? length : work_of(job)->count;
    if (REDUCED_RANK == 1)
        return head + (length - head) % WIDTH;
    index_t unaligned = length | head;
    REPEAT(d, REDUCED_RANK - 1, unaligned |= stride_of(&job->geometry.reduced[d + 1], LEADER));
    return unaligned % WIDTH == 0 ? 0 : quotient_of(work_of(job)->steps, &walker->run_steps) * 2 * WIDTH;
}

INLINE void find_edge(const job_t *job, const walker_t *walker, index_t slot, step_t *edge)
{
    const divisor_t *length = &run_of(job)->length;
    const bool stepped = has_steps(job, &walker->start), in_slots = (REDUCED_RANK > 1) & stepped;
    const index_t run = in_slots ? slot / (2 * WIDTH) : which_run(slot, length);
    const index_t n = in_slots ? slot % (2 * WIDTH) : within_run(slot, length);
    find_element(job, &walker->start, run, 0, &edge->place);
    const uint head = head_of(job, &edge->place);
    const index_t element = n < head || !stepped ? n : n + (walker->length - head) / WIDTH * WIDTH;
    move_in_run(job, element, &edge->place);
    edge->index = index_of(job, run, element);
    edge->wanted = REDUCED_RANK == 1 || element < length->value;
}

// All members of all parts take the slots in turn. Without the max(), a loop of one slot could go on for ever, and
// PoCL 3.1 would run it in every work-item.
#define EACH_SLOT(slot, count, member)                                                                                 \
    ROLLED                                                                                                             \
    for (index_t slot = part_number() * walker->team + (member), slots = (count); slot < slots;                        \
         slot += max((index_t)get_num_groups(1 - PARTS_FIRST) * walker->team, (index_t)1))

INLINE void gather_edges(const job_t *job, const walker_t *walker, uint member, accumulator_t *accumulator)
{
    EACH_SLOT (slot, edge_slots(job, walker), member)
    {
        step_t edge;
        find_edge(job, walker, slot, &edge);
        if (!edge.wanted)
            continue;
        chunk_t chunk;
        UNROLLED (i, CHUNK)
            set_element(job, &chunk, i, 0, 0, 0, false);
        load_element(job, &chunk, 0, &edge.place, edge.index, true);
        accumulate_stray(accumulator, &chunk, &job->scalars);
    }
}

#if REWRITES
INLINE void rewrite_edges(const job_t *job, const walker_t *walker, uint member, const summary_t *summary)
{
    EACH_SLOT (slot, edge_slots(job, walker), member)
    {
        step_t edge;
        find_edge(job, walker, slot, &edge);
        if (edge.wanted)
            rewrite_element(job, summary, &edge.place);
    }
}
#endif

#if REWRITES && ENDS_EARLY
// The results past a row's end: in whole vectors if they are neighbours, with any others around those one by one.
INLINE void fill_left_out(const job_t *job, const walker_t *walker, uint member)
{
    const uint size = size_of(OUTPUT), lanes = 16 / size;
    const index_t stride = stride_of(run_of(job), OUTPUT), count = work_of(job)->count - walker->length;
    const index_t first = walker->start.in[OUTPUT] + walker->length * stride;
    const index_t to_boundary = (16 - misalignment(job, OUTPUT, first, 16)) % 16 / size;
    const index_t head = stride == 1 ? min(to_boundary, count) : count, vectors = (count - head) / lanes;
    const ulong bits = encode_real(LEFT_OUT, &job->scalars);
    const uint low = (uint)bits * (size == 1   ? 0x01010101
                                   : size == 2 ? 0x10001
                                               : 1),
               high = size == 8 ? bits >> 32 : low;
    EACH_SLOT (n, vectors, member)
        *(global any_uint4 *)address(job, OUTPUT, first + head + n * lanes) = (uint4)(low, high, low, high);
    EACH_SLOT (n, count - vectors * lanes, member)
        store_bits(size, address(job, OUTPUT, first + (n < head ? n : n + vectors * lanes) * stride), bits);
}
#endif

INLINE void traverse(const job_t *job, const rows_t *own)
{
    post_t post;
    walker_t walker;
    take_post(job, own, get_local_id(0), &post, &walker);
    accumulator_t accumulator;
    clear_accumulator(&accumulator);
    round_t round;
    const index_t last = gather_rounds(job, &walker, &round, &accumulator);
    if (GATHERS && RECOMPUTES)
        take_post(job, own, afresh(job, get_local_id(0)), &post, &walker);
    if (GATHERS && HAS_EDGES && is_working(&post))
        gather_edges(job, &walker, post.member, &accumulator);

#if TEAMED
    table_t table;
    start_table(job->scratch, post.first_row, walker.team, post.rows, &table);
    if (is_working(&post))
        *entry_of(&table, post.member, post.row) = accumulator;
    merge_rows(job, &table);
#endif
#if REWRITES
    if (!is_working(&post))
        return;
    summary_t summary;
#if TEAMED // each member works the summary out, which is quicker than another barrier
    const accumulator_t whole = *entry_of(&table, 0, post.row);
    summarize(job, &whole, post.first_row + post.row, post.member == 0, &summary);
#else
    find_summary(job, &accumulator, post.first_row + post.row, true, &summary);
#endif
    rewrite_walk(job, &walker, &round, last, &summary, true);
    if (HAS_EDGES)
        rewrite_edges(job, &walker, post.member, &summary);
#if ENDS_EARLY
    fill_left_out(job, &walker, post.member);
#endif
#elif TEAMED
    deliver_table(job, &table);
#else
    if (is_working(&post))
        deliver(job, &accumulator, post.first_row + post.row);
#endif
}
