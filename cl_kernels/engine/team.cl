// The work-group reduction.

#ifdef SUB_GROUPS
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// Merges the lower half of a table's rows into the upper, and returns the rows that are left.
INLINE uint halve(const job_t *job, uint height, uint width, uint worker, uint workers)
{
    const uint left = (height + 1) / 2;
    local entry_t *table = job->table;
    for (uint i = worker; i < (height - left) * width; i += workers)
        table[i].accumulator = merged(table[i].accumulator, table[i + left * width].accumulator, job->scalars);
    return left;
}

// Merges the rows of the height x width table into its first. All work-items must call it.
INLINE void merge_rows(const job_t *job, uint height, uint width)
{
    barrier(CLK_LOCAL_MEM_FENCE);
#ifdef SUB_GROUPS
    const uint without_barriers = get_max_sub_group_size();
#else
    const uint without_barriers = 0;
#endif
    while (height / 2 * width > without_barriers)
    {
        height = halve(job, height, width, get_local_id(0), get_local_size(0));
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#ifdef SUB_GROUPS
    const uint worker = get_sub_group_id() == 0 ? get_sub_group_local_id() : UINT_MAX;
    while (height > 1)
    {
        height = halve(job, height, width, worker, get_sub_group_size());
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}
