// Merges the parts' lists in pairs, once for each level of a tree, from one half of the workspace to the other. An
// entry's new place is its own, plus the entries of its sibling that go before it. The last level stores the results.

INLINE void traverse(const job_t *job, const zip_t *own)
{
    const uint level = repeat_number();
    const index_t output = quotient_of(group_number(), &own->output_groups), outputs = work_of(job)->outputs;
    const index_t place = (group_number() - output * own->output_groups.value) * get_local_size(0) + get_local_id(0);
    const index_t entries = work_of(job)->steps, most = job->scalars.selected, span = own->keep.value << level;
    const index_t list = quotient_of(place, &own->keep) >> level, sibling = (list ^ 1) * span;
    if (place >= entries || place - list * span >= most)
        return;

    global const entry_t *from = lists_of(job, (size_t)(level % 2) * outputs + output, entries);
    const entry_t entry = from[place];
    index_t low = 0;
    // NO_ENTRY may be in both.
    COUNT_BEFORE(low, from + sibling, min(min(span, most), sub_sat(entries, sibling)),
                 list % 2 == 0 ? beats(other, entry) : !beats(entry, other));
    const index_t rank = place - list * span + low;
    if (rank >= most)
        return;
    if (level + 1 < own->levels)
        lists_of(job, (size_t)(1 - level % 2) * outputs + output, entries)[list / 2 * 2 * span + rank] = entry;
    else
    {
        place_t start;
        find_output(job, output, &start);
        store_rank(job, &start, rank, entry.y);
    }
}
