// What follows the operation in every program: the kernels' shared arguments, and where results go.

#include "accumulator.cl"
#include "formats.cl"
#include "indexing.cl"
#include "loads.cl"

typedef struct
{
    const geometry_t *geometry;
    const scalars_t *scalars;
    input_view_t input;
    global output_t *output;
    global accumulator_t *partials; // parts x outputs
} job_t;

#define JOB_ARGUMENTS                                                                                                  \
    global const uchar *input, global uchar *output, global uchar *workspace, local uint4 *scratch,                    \
        const geometry_t geometry, const scalars_t scalars

#define JOB                                                                                                            \
    {                                                                                                                  \
        &geometry, &scalars, view_input(input + scalars.offset[INPUT], geometry.input_extent),                         \
            (global output_t *)(output + scalars.offset[OUTPUT]),                                                      \
            (global accumulator_t *)(workspace + scalars.workspace_offset)                                             \
    }

INLINE output_t final_value(const job_t *job, accumulator_t accumulator)
{
    return encode(result_of(accumulator, job->geometry->count, job->scalars), job->scalars);
}

// Delivers this group's share of the n-th output: to the workspace in a split, else to its place.
INLINE void deliver(const job_t *job, index_t n, place_t place, accumulator_t accumulator)
{
    if (job->geometry->parts > 1)
        job->partials[(index_t)get_group_id(1) * job->geometry->outputs + n] = accumulator;
    else
        job->output[place.in[OUTPUT]] = final_value(job, accumulator);
}
