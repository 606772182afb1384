// The reduced elements are neighbours. `across` work-items share a row, and a group has `down` rows.
// The steps are a run's whole, aligned vectors. The elements before and after them, its edges, go one by one.

#define TRAVERSAL rows
#define ALONG_ROWS
#define OWNED 1
#include "../engine/walker.cl"

// The elements of a run before its first step: fewer than WIDTH, which the run has at least.
INLINE uint head_of(const job_t *job, place_t start)
{
    return INPUT_ACCESS == ALIGNED ? (16 - misalignment(job, INPUT, start.in[INPUT])) % 16 / size_of(INPUT) : 0;
}

// False if a tensor was given another offset after its access was chosen. All its elements are then edges.
INLINE bool has_steps(const job_t *job, place_t start)
{
    bool aligned = true;
    UNROLLED (operand, OPERANDS)
        if (operand != INPUT && access_of(operand) == ALIGNED)
            aligned &= misalignment(job, operand, start.in[operand] + head_of(job, start)) == 0;
    return aligned;
}

INLINE walker_t start_walker(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    const division_t me = divide(get_local_id(0), geometry->across);
    const index_t row = group_number() * geometry->down + me.quotient;
    walker_t walker;
    walker.working = me.quotient < geometry->down && row < geometry->outputs;
    walker.start = outer_place(job, walker.working ? row : 0);
    UNROLLED (i, WIDTH)
    {
        walker.lane[i] = moved(origin(), &geometry->run, i);
        walker.lane_row[i] = i;
    }
    walker.lanes = walker.last_lanes = ALL_LANES;
    walker.steps = RUN_RANK > 0 ? geometry->steps : (geometry->run.length.value - head_of(job, walker.start)) / WIDTH;
    if (!has_steps(job, walker.start))
        walker.steps = 0;
    walker.member = me.remainder;
    walker.team = walker.height = geometry->across.value;
    walker.width = min(geometry->down, geometry->outputs - group_number() * geometry->down);
    return walker;
}

INLINE seat_t find_seat(const job_t *job, const walker_t *walker, uint i)
{
    const uint in_group = divide(get_local_id(0), job->geometry->across).quotient;
    const seat_t seat = {
        walker->working, walker->working, walker->member, in_group, group_number() * job->geometry->down + in_group,
        walker->start};
    return seat;
}

INLINE step_t step_at(const job_t *job, const run_t *run, index_t element, uint length)
{
    step_t step = {moved(run->start, &job->geometry->run, element), run->first_index + element, ALL_LANES,
                   RUN_RANK == 0 || element + length <= job->geometry->run.length.value};
    // Knowing a stride of 1, the compiler sees that all steps are aligned alike.
    UNROLLED (operand, OPERANDS)
        if (access_of(operand) >= ALIGNED)
            step.place.in[operand] = run->start.in[operand] + element;
    return step;
}

INLINE step_t find_step(const job_t *job, const walker_t *walker, index_t n)
{
    const division_t steps = divide_steps(job->geometry, n);
    const run_t run = find_run(job->geometry, walker->start, steps.quotient);
    return step_at(job, &run, head_of(job, run.start) + steps.remainder * WIDTH, WIDTH);
}

// Each run has 2 * WIDTH slots for its edges, of which it fills the first few.
INLINE index_t edge_slots(const job_t *job, const walker_t *walker)
{
    const geometry_t *geometry = job->geometry;
    const index_t length = geometry->run.length.value, head = head_of(job, walker->start);
    if (WIDTH == 1 || !walker->working)
        return 0;
    if (!has_steps(job, walker->start))
        return geometry->count;
    if (RUN_RANK == 0)
        return head + (length - head) % WIDTH;
    index_t unaligned = length | head;
    UNROLLED (d, RUN_RANK)
        unaligned |= geometry->outer[d].stride[INPUT];
    return unaligned % WIDTH == 0 ? 0 : divide(geometry->steps, geometry->run_steps).quotient * 2 * WIDTH;
}

INLINE step_t find_edge(const job_t *job, const walker_t *walker, index_t slot)
{
    const geometry_t *geometry = job->geometry;
    const bool stepped = has_steps(job, walker->start);
    const division_t of_edges = {slot / (2 * WIDTH), slot % (2 * WIDTH)};
    const division_t at = (RUN_RANK > 0) & stepped ? of_edges : among_runs(slot, geometry->run.length);
    const run_t run = find_run(geometry, walker->start, at.quotient);
    const uint head = head_of(job, run.start);
    const index_t in_steps = stepped ? (geometry->run.length.value - head) / WIDTH * WIDTH : 0;
    return step_at(job, &run, at.remainder + (at.remainder < head ? 0 : in_steps), 1);
}

// Without the max(), a loop of one slot could go on for ever, and PoCL 3.1 would run it in every work-item.
#define EACH_EDGE_SLOT(slot)                                                                                           \
    _Pragma("unroll 1") for (index_t slot = part_number() * walker->team + walker->member,                             \
                             slots = edge_slots(job, walker);                                                          \
                             slot < slots; slot += max(job->geometry->parts * walker->team, (index_t)1))

INLINE void gather_edges(const job_t *job, const walker_t *walker, accumulator_t *accumulator)
{
    EACH_EDGE_SLOT (slot)
    {
        const step_t edge = find_edge(job, walker, slot);
        if (edge.wanted)
            accumulate_stray(accumulator, element_at(job, edge.place, edge.index), job->scalars);
    }
}

#if REWRITES
INLINE void rewrite_edges(const job_t *job, const walker_t *walker, const summary_t *summary)
{
    EACH_EDGE_SLOT (slot)
    {
        const step_t edge = find_edge(job, walker, slot);
        if (edge.wanted)
            store_at(job, OUTPUT, edge.place,
                     rewritten_at(job, summary, element_at(job, edge.place, edge.index), edge.place));
    }
}
#endif

#include "../engine/walk.cl"
