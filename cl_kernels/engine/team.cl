// A group merges its teams in a table: a column for each of its outputs, and a row for each accumulator of one.

#include "results.cl"

#if SUB_GROUPS
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

typedef struct
{
    local accumulator_t *entries;
    index_t first_output; // that of column 0
    uint rows, columns;
} table_t;

INLINE void start_table(local uchar *memory, index_t first_output, uint rows, uint columns, table_t *table)
{
    table->entries = (local accumulator_t *)memory;
    table->first_output = first_output;
    table->rows = rows;
    table->columns = columns;
}

INLINE local accumulator_t *entry_of(const table_t *table, uint row, uint column)
{
    const uint n = row * table->columns + column;
    return table->entries + n + (TABLE_GAP ? n / (TABLE_GAP + !TABLE_GAP) : 0);
}

// Merges the lower half of some rows into the upper, and returns the rows that are left.
INLINE uint halve(const job_t *job, const table_t *table, uint rows, uint worker, uint workers)
{
    const uint left = (rows + 1) / 2;
    for (uint n = worker; n < (rows - left) * table->columns; n += workers)
    {
        accumulator_t upper = *entry_of(table, 0, n);
        const accumulator_t lower = *entry_of(table, left, n);
        merge_into(&upper, &lower, &job->scalars);
        *entry_of(table, 0, n) = upper;
    }
    return left;
}

// Merges all rows into the first. All work-items must call it.
INLINE void merge_rows(const job_t *job, const table_t *table)
{
    uint rows = table->rows;
    barrier(CLK_LOCAL_MEM_FENCE);
#if SUB_GROUPS
    const uint without_barriers = get_max_sub_group_size();
#else
    const uint without_barriers = 0;
#endif
    while (rows / 2 * table->columns > without_barriers)
    {
        rows = halve(job, table, rows, get_local_id(0), get_local_size(0));
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#if SUB_GROUPS
    const uint worker = get_sub_group_id() == 0 ? get_sub_group_local_id() : UINT_MAX;
    while (rows > 1)
    {
        rows = halve(job, table, rows, worker, get_sub_group_size());
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

#define EACH_COLUMN(column, table)                                                                                     \
    ROLLED                                                                                                             \
    for (uint column = get_local_id(0); column < (table)->columns; column += get_local_size(0))

// After merge_rows().
INLINE void deliver_table(const job_t *job, const table_t *table)
{
    EACH_COLUMN (column, table)
    {
        const accumulator_t whole = *entry_of(table, 0, column);
        deliver(job, &whole, table->first_output + column);
    }
}
