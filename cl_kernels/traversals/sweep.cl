// What the traversals share in which each lane stays on an output of its own, and walks down the run.
// A step covers `fold` elements of the run, and lane i stays on the lane_row[i]-th of them. If a run's last step
// covers fewer, the sweep is RAGGED.

#define OWNED WIDTH
#include "../engine/walker.cl"

INLINE step_t find_step(const job_t *job, const walker_t *walker, index_t n)
{
    const geometry_t *geometry = job->geometry;
    const division_t steps = divide_steps(geometry, n);
    const run_t run = find_run(geometry, walker->start, steps.quotient);
    const index_t row = steps.remainder * (FOLDS ? geometry->fold.value : 1);
    const bool last = RAGGED && steps.remainder + 1 == geometry->run_steps.value;
    const step_t step = {moved(run.start, &geometry->run, row), run.first_index + row,
                         last ? walker->last_lanes : walker->lanes, true};
    return step;
}

#define has_lane(step, i) (!RAGGED || ((step)->lanes >> (i)) % 2)
#define gather_edges(job, walker, accumulators)
#define rewrite_edges(job, walker, summaries)
