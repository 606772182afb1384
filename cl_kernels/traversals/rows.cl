// The reduced elements are neighbours. `across` work-items share a row, and a group has `down` rows.
// The steps are a run's whole, aligned vectors. The elements before and after them, its edges, go one by one.

#define TRAVERSAL rows
#define ALONG_ROWS
#define OWNED 1
#include "../engine/walker.cl"

INLINE walker_t start_walker(const job_t *job)
{
    const geometry_t *geometry = job->geometry;
    const division_t me = divide(get_local_id(0), geometry->across);
    const index_t row = (index_t)get_group_id(0) * geometry->down + me.quotient;
    walker_t walker;
    walker.working = me.quotient < geometry->down && row < geometry->outputs;
    walker.start = outer_place(job, walker.working ? row : 0);
    UNROLLED (i, WIDTH)
    {
        walker.lane[i] = moved(origin(), &geometry->run, i);
        walker.lane_row[i] = i;
    }
    walker.lanes = walker.last_lanes = ALL_LANES;
    walker.member = walker.table_row[0] = me.remainder;
    walker.team = walker.height = geometry->across.value;
    walker.output[0] = row;
    walker.seats = walker.working;
    walker.table_column[0] = me.quotient;
    walker.width = min(geometry->down, geometry->outputs - (index_t)get_group_id(0) * geometry->down);
    return walker;
}

// The elements of a run before its first step: fewer than WIDTH, which the run has at least.
INLINE uint head_of(const job_t *job, const run_t *run)
{
    return INPUT_ACCESS == ALIGNED ? (16 - misalignment(job, INPUT, run->start.in[INPUT])) % 16 / size_of(INPUT) : 0;
}

INLINE step_t step_at(const job_t *job, const run_t *run, index_t element, uint length)
{
    const step_t step = {moved(run->start, &job->geometry->run, element), run->first_index + element, ALL_LANES,
                         element + length <= job->geometry->run.length.value};
    return step;
}

INLINE step_t find_step(const job_t *job, const walker_t *walker, index_t n)
{
    const division_t steps = divide_steps(job->geometry, n);
    const run_t run = find_run(job->geometry, walker->start, steps.quotient);
    return step_at(job, &run, head_of(job, &run) + steps.remainder * WIDTH, WIDTH);
}

// Each run has 2 * WIDTH slots for its edges, of which it fills the first few.
INLINE index_t edge_slots(const job_t *job, const walker_t *walker)
{
    const geometry_t *geometry = job->geometry;
    const run_t first = {walker->start, 0};
    const index_t length = geometry->run.length.value;
    if (WIDTH == 1 || !walker->working)
        return 0;
    if (RUN_RANK == 0)
        return head_of(job, &first) + (length - head_of(job, &first)) % WIDTH;
    index_t unaligned = length | head_of(job, &first);
    UNROLLED (d, RUN_RANK)
        unaligned |= geometry->outer[d].stride[INPUT];
    return unaligned % WIDTH == 0 ? 0 : divide(geometry->steps, geometry->run_steps).quotient * 2 * WIDTH;
}

INLINE step_t find_edge(const job_t *job, const walker_t *walker, index_t slot)
{
    const run_t run = find_run(job->geometry, walker->start, RUN_RANK > 0 ? slot / (2 * WIDTH) : 0);
    const uint head = head_of(job, &run), n = slot % (2 * WIDTH);
    return step_at(job, &run, n < head ? n : n + (job->geometry->run.length.value - head) / WIDTH * WIDTH, 1);
}

INLINE element_t edge_element(const job_t *job, const step_t *edge)
{
    return decode(job, load_at(job, INPUT, edge->place), load_at(job, PARTNER, edge->place), edge->index);
}

#define EACH_EDGE_SLOT(slot)                                                                                           \
    _Pragma("unroll 1") for (index_t slot = (index_t)get_group_id(1) * walker->team + walker->member,                  \
                             slots = edge_slots(job, walker);                                                          \
                             slot < slots; slot += job->geometry->parts * walker->team)

INLINE void gather_edges(const job_t *job, const walker_t *walker, accumulator_t *accumulator)
{
    EACH_EDGE_SLOT (slot)
    {
        const step_t edge = find_edge(job, walker, slot);
        if (RUN_RANK == 0 || edge.wanted)
            accumulate_stray(accumulator, edge_element(job, &edge), job->scalars);
    }
}

#if REWRITES
INLINE void rewrite_edges(const job_t *job, const walker_t *walker, const summary_t *summary)
{
    EACH_EDGE_SLOT (slot)
    {
        const step_t edge = find_edge(job, walker, slot);
        if (RUN_RANK == 0 || edge.wanted)
            store_at(job, OUTPUT, edge.place, rewritten_at(job, summary, edge_element(job, &edge), edge.place));
    }
}
#endif

#include "../engine/walk.cl"
