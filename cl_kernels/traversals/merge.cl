// The second launch of a split. A team shares the partial results of an output, and a group has several side by side.
// With no workspace it stands alone, and stores the results of no elements.

#include "../engine/team.cl"

INLINE void traverse(const job_t *job, const merge_t *own)
{
    const uint member = quotient_of(get_local_id(0), &own->group_outputs);
    const uint column = remainder_of(get_local_id(0), &own->group_outputs);
    const index_t outputs = work_of(job)->outputs, first_output = group_number() * own->group_outputs.value;
    table_t table;
    start_table(job->scratch, first_output, own->team, min(own->group_outputs.value, outputs - first_output), &table);

    accumulator_t accumulator;
    clear_accumulator(&accumulator);
    global const accumulator_t *partials = job->workspace + first_output + column;
    const index_t parts = HAS_WORKSPACE && column < table.columns ? own->parts : 0;
    for (index_t first = member; first < parts; first += UNROLL * own->team)
    {
        // It is all latency, so the loads of a round go first.
        accumulator_t loaded[UNROLL];
        REPEAT(u, UNROLL,
               loaded[u] = partials[(first + u * own->team < parts ? first + u * own->team : first) * outputs]);
        REPEAT(u, UNROLL, if (first + u * own->team < parts) merge_into(&accumulator, &loaded[u], &job->scalars));
    }
    if (column < table.columns)
        *entry_of(&table, member, column) = accumulator;
    merge_rows(job, &table);
    if (get_local_id(0) < table.columns)
    {
        const accumulator_t whole = *entry_of(&table, 0, get_local_id(0));
        store_result(job, &whole, first_output + get_local_id(0));
    }
}
