// The kernel of every program. It unpacks its arguments, and calls the traversal's traverse(). To merge a split
// before or after that, it asks the traversal's find_group_outputs().

#include "partials.cl"

typedef JOIN(TRAVERSAL, _t) own_t;

typedef struct
{
    ulong offset[SLOTS + HAS_WORKSPACE]; // in bytes, into each buffer
    scalars_t scalars;
    geometry_t geometry;
    own_t own;
    uint filler[2 - (sizeof(geometry_t) + sizeof(own_t)) / 4 % 2]; // Mesa 22 does not count padding at the end
} arguments_t;

// A buffer for each operand that the launch touches, in their order.
#define BUFFERS_1(each) each(0)
#define BUFFERS_2(each) BUFFERS_1(each) each(1)
#define BUFFERS_3(each) BUFFERS_2(each) each(2)
#define BUFFERS_4(each) BUFFERS_3(each) each(3)
#define BUFFERS_5(each) BUFFERS_4(each) each(4)
#define BUFFERS_6(each) BUFFERS_5(each) each(5)
#define EACH_BUFFER JOIN(BUFFERS_, SLOTS)
#define AS_PARAMETER(n) , global uchar *buffer_##n
#define AS_ELEMENT(n) buffers[n] = buffer_##n;

// A base that is the buffer itself needs no registers on a Mali.
INLINE void bind(job_t *job, uint operand, global uchar *buffer, ulong offset)
{
    job->base[operand] = SHORT_OFFSETS ? buffer : buffer + offset;
    job->offset[operand] = SHORT_OFFSETS ? offset : 0;
}

// Mesa copies an accumulator byte by byte, unless the parameter that it is reached through has a wide type.
// clang-format off
kernel void TRAVERSAL(const arguments_t arguments
#if HAS_SCRATCH
                      , local uint4 *scratch
#endif
                      EACH_BUFFER(AS_PARAMETER)
#if HAS_WORKSPACE
                      , global ulong *workspace
#endif
#if MERGES_LAST
                      , global uint *counters // null if they are at the start of the workspace's buffer
#endif
                      )
// clang-format on
{
    global uchar *buffers[SLOTS]; // an initialiser would keep it in memory on an Adreno
    EACH_BUFFER(AS_ELEMENT)
    job_t job;
    EACH_TOUCHED(operand, bind(&job, operand, buffers[slot_of(operand)], arguments.offset[slot_of(operand)]));
#if HAS_WORKSPACE
    job.workspace = (global accumulator_t *)(workspace + arguments.offset[SLOTS] / sizeof(ulong));
#endif
#if HAS_SCRATCH
    job.scratch = (local uchar *)scratch;
#endif
    job.scalars = arguments.scalars;
    job.geometry = arguments.geometry;
    const own_t own = arguments.own; // a CPU's compiler would load the argument again after each store
#if MERGES_FIRST || MERGES_LAST
    span_t outputs;
#endif
#if MERGES_FIRST
    find_group_outputs(&job, &own, &outputs);
    job.first_summary = outputs.first;
    merge_all_parts(&job, &outputs);
#endif
    traverse(&job, &own);
#if MERGES_LAST
    find_group_outputs(&job, &own, &outputs);
    merge_if_last(&job, counters ? counters : (global uint *)workspace, &outputs);
#endif
}
