// The partial results of a split. They are merged in an order that only the plan decides, so the bits never change.

#include "team.cl"

#if MERGE_UNROLL > 0
// Some of the workspace's rows: `count` of them, `apart` from each other.
typedef struct
{
    index_t first, apart, count;
} parts_t;

// Unless it is the final one, the total of some parts takes the first one's place.
INLINE void hand_on(const job_t *job, const parts_t *parts, const accumulator_t *total, index_t n, bool final)
{
#if MERGES_FIRST
    summary_t summary;
    summarize(job, total, n, part_number() == 0, &summary);
    summary_in_scratch(job, n) = summary;
#else
    if (final)
        store_result(job, total, n);
    else
        job->workspace[parts->first * work_of(job)->outputs + n] = *total;
#endif
}

// A member takes in its share of an output's parts. It is all latency, so the loads of a round go first.
INLINE void take_parts(const job_t *job, const parts_t *parts, index_t output, uint member, uint team,
                       accumulator_t *accumulator)
{
    const index_t pitch = parts->apart * work_of(job)->outputs, end = parts->count;
    global const accumulator_t *partials = job->workspace + parts->first * work_of(job)->outputs + output;
    for (index_t n = member; n < end; n += MERGE_UNROLL * team)
    {
        accumulator_t loaded[MERGE_UNROLL];
        REPEAT(u, MERGE_UNROLL, loaded[u] = partials[(n + u * team < end ? n + u * team : n) * pitch]);
        REPEAT(u, MERGE_UNROLL, if (n + u * team < end) merge_into(accumulator, &loaded[u], &job->scalars));
    }
}

// A team shares the parts of each of `columns` outputs, which are no more than the group has work-items.
INLINE void merge_columns(const job_t *job, const parts_t *parts, index_t first_output, uint columns, bool final)
{
    const uint me = get_local_id(0), member = small_quotient(me, columns), column = me - member * columns;
    const uint team = IN_LOOPS ? 1 : clamp((uint)parts->count / 2, 1u, small_quotient(get_local_size(0), columns));
    accumulator_t accumulator;
    clear_accumulator(&accumulator);
    if (HAS_WORKSPACE && member < team)
        take_parts(job, parts, first_output + column, member, team, &accumulator);
#if IN_LOOPS
    hand_on(job, parts, &accumulator, first_output, final);
#else
    table_t table;
    start_table(job->scratch, first_output, team, columns, &table);
    if (member < team)
        *entry_of(&table, member, column) = accumulator;
    merge_rows(job, &table);
    if (me < columns)
    {
        const accumulator_t whole = *entry_of(&table, 0, me);
        hand_on(job, parts, &whole, first_output + me, final);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// All work-items must call it.
INLINE void merge_parts(const job_t *job, const parts_t *parts, const span_t *outputs, bool final)
{
    for (uint done = 0; done < outputs->count; done += get_local_size(0))
        merge_columns(job, parts, outputs->first + done, min(outputs->count - done, (index_t)get_local_size(0)), final);
}

INLINE void merge_all_parts(const job_t *job, const span_t *outputs)
{
    parts_t parts;
    parts.first = 0;
    parts.apart = 1;
    parts.count = work_of(job)->gathered_parts;
#if MERGES_FIRST && !IN_LOOPS
    barrier(CLK_LOCAL_MEM_FENCE); // with none of its own, llvmpipe would leave this function out of line, and crash
#endif
    merge_parts(job, &parts, outputs, true);
}

#if MERGES_LAST
// Adds 1, and returns the count before. What the group wrote before it is seen by any group that counts after it.
INLINE uint count_arrival(global uint *counter)
{
#if PTX_FENCES
    uint before;
    __asm__ volatile("atom.acq_rel.gpu.global.add.u32 %0, [%1], 1;" : "=r"(before) : "l"(counter) : "memory");
    return before;
#else
    return atomic_fetch_add_explicit((global atomic_uint *)counter, 1, memory_order_acq_rel, memory_scope_device);
#endif
}

// Whether this group is the last of `groups` to come here. That one leaves the counter at 0, for the next run.
INLINE bool arrives_last(const job_t *job, global uint *counter, uint groups)
{
    local any_uint *is_last = (local any_uint *)(job->scratch + work_of(job)->spare_start);
#if !IN_LOOPS
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
    if (get_local_id(0) == 0)
    {
        *is_last = groups == 1 || count_arrival(counter) + 1 == groups;
        if (*is_last && groups > 1)
            *counter = 0;
    }
#if !IN_LOOPS
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
    return *is_last;
}

// The parts are the leaves of a tree. At each node the group that arrives last merges the children and goes on, while
// the others leave. None waits. A node's counter is that of its second child's first part, which no other node has.
INLINE void merge_if_last(const job_t *job, global uint *counters, const span_t *outputs)
{
    const uint all = work_of(job)->gathered_parts, fan_bits = work_of(job)->fan_bits;
    bool goes_on = true;
    for (uint level = 0; goes_on; level += fan_bits)
    {
        parts_t parts;
        parts.first = part_number() >> (level + fan_bits) << (level + fan_bits);
        parts.apart = 1u << level;
        parts.count = min(((all - 1 - (uint)parts.first) >> level) + 1, 1u << fan_bits);
        const bool is_root = (all - 1) >> (level + fan_bits) == 0;
        span_t own;
        own.first = outputs->first;
        goes_on = arrives_last(job, counters + group_number() * all + parts.first + parts.apart, parts.count);
        own.count = goes_on ? outputs->count : 0;
        goes_on = goes_on && !is_root;
        merge_parts(job, &parts, &own, is_root);
    }
}
#endif
#endif
