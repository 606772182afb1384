// What follows the operation in every program: the kernels' shared arguments, and the layers of the engine.

#include "accumulator.cl"

typedef struct
{
    const geometry_t *geometry;
    const scalars_t *scalars;
    global uchar *first[OPERANDS];
    global entry_t *workspace; // parts x outputs
    local entry_t *table;
} job_t;

#define JOB_ARGUMENTS                                                                                                  \
    global uchar *input, global uchar *output, global uchar *partner, global uchar *scale, global uchar *bias,         \
        global uchar *sum, global uchar *workspace, local uint4 *scratch, const geometry_t geometry,                   \
        const scalars_t scalars

// clang-format off
#define JOB {&geometry, &scalars,                                                                                      \
             {input + scalars.offset[INPUT], output + scalars.offset[OUTPUT], partner + scalars.offset[PARTNER],       \
              scale + scalars.offset[SCALE], bias + scalars.offset[BIAS], sum + scalars.offset[SUM]},                  \
             (global entry_t *)(workspace + scalars.workspace_offset), (local entry_t *)scratch}
// clang-format on

#include "indexing.cl"

#include "operands.cl"

#include "results.cl"
