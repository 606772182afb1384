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
    EACH_TOUCHED(operand, if (operand != INPUT && access_of(operand) == ALIGNED) aligned &=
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

INLINE void take_post(const job_t *job, const rows_t *own, uint work_item, post_t *post, walker_t *walker)
{
    const bool alone = GATHERS && !TEAMED;
    const uint team = alone ? 1 : own->team.value;
    post->first_row = group_number() * own->group_rows;
    post->rows = min(own->group_rows, work_of(job)->outputs - post->first_row);
    post->row = alone ? work_item : quotient_of(work_item, &own->team);
    post->member = work_item - post->row * team;

    const axis_t *run = run_of(job);
    find_output(job, is_working(post) ? post->first_row + post->row : 0, &walker->start);
    UNROLLED (i, WIDTH)
    {
        EACH_TOUCHED(operand, walker->lane[i].in[operand] = i * stride_of(run, operand));
        walker->lane_index[i] = i;
    }
    walker->lanes = ALL_LANES;
    EACH_TOUCHED(operand, walker->aligned[operand] = true);
    walker->step_length = WIDTH;
    walker->run_steps = own->run_steps;
    const index_t steps =
        REDUCED_RANK > 1 ? work_of(job)->steps : (run->length.value - head_of(job, &walker->start)) / WIDTH;
    join_team(job, post->member, team, is_working(post) && has_steps(job, &walker->start) ? steps : 0, walker);
}

// Some of a round's vectors as one chunk.
INLINE void gather_steps(const job_t *job, const walker_t *walker, const round_t *round, uint first, uint count,
                         accumulator_t *accumulator)
{
    chunk_t chunk;
    UNROLLED (i, CHUNK)
        take_lane(job, walker, round, first + min(i / WIDTH, count - 1), i % WIDTH, i / WIDTH < count, &chunk, i);
    accumulate(accumulator, &chunk, &job->scalars);
}

#define CHUNK_STEPS (CHUNK / WIDTH)

// The steps of a round from `first` on that would fill a chunk, or those of them that are wanted.
INLINE void gather_chunk(const job_t *job, const walker_t *walker, const round_t *round, uint first,
                         accumulator_t *accumulator)
{
    const uint count = min((uint)CHUNK_STEPS, UNROLL - first);
    bool whole = true;
    UNROLLED (u, count)
        whole = whole && round->step[first + u].wanted;
    // In a single run, the last step is the first to be missing; in a single round, the only one.
    if (whole)
        gather_steps(job, walker, round, first, count, accumulator);
    else if (REDUCED_RANK == 1 && SURE_STEPS > 0 && CHUNK_STEPS > 1 && count > 1)
        gather_steps(job, walker, round, first, count - 1, accumulator);
    else if (CHUNK_STEPS > 1)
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
        load_round(job, walker, n, round);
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
    const index_t length = run_of(job)->length.value, head = head_of(job, &walker->start);
    if (!has_steps(job, &walker->start))
        return work_of(job)->count;
    if (REDUCED_RANK == 1)
        return head + (length - head) % WIDTH;
    index_t unaligned = length | head;
    REPEAT(d, REDUCED_RANK - 1, unaligned |= stride_of(&job->geometry.reduced[d + 1], INPUT));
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
    const index_t element = n < head || !stepped ? n : n + (length->value - head) / WIDTH * WIDTH;
    move_in_run(job, element, &edge->place);
    edge->index = index_of(job, run, element);
    edge->wanted = REDUCED_RANK == 1 || element < length->value;
}

// All members of all parts take the slots in turn. Without the max(), a loop of one slot could go on for ever, and
// PoCL 3.1 would run it in every work-item.
#define EACH_EDGE_SLOT(slot, member)                                                                                   \
    ROLLED                                                                                                             \
    for (index_t slot = part_number() * walker->team + (member), slots = edge_slots(job, walker); slot < slots;        \
         slot += max((index_t)get_num_groups(1 - PARTS_FIRST) * walker->team, (index_t)1))

INLINE void gather_edges(const job_t *job, const walker_t *walker, uint member, accumulator_t *accumulator)
{
    EACH_EDGE_SLOT (slot, member)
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
    EACH_EDGE_SLOT (slot, member)
    {
        step_t edge;
        find_edge(job, walker, slot, &edge);
        if (edge.wanted)
            rewrite_element(job, summary, &edge.place);
    }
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
    summarize(job, &whole, &summary);
#else
    find_summary(job, &accumulator, post.first_row + post.row, &summary);
#endif
    rewrite_walk(job, &walker, &round, last, &summary, true);
    if (HAS_EDGES)
        rewrite_edges(job, &walker, post.member, &summary);
#elif TEAMED
    deliver_table(job, &table);
#else
    if (is_working(&post))
        deliver(job, &accumulator, post.first_row + post.row);
#endif
}
