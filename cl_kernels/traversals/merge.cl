// The second launch of a split reduction, on a device whose groups cannot see each other's results.
// With no workspace it stands alone, and stores the results of no elements.

#include "../engine/partials.cl"

INLINE void traverse(const job_t *job, const merge_t *own)
{
    span_t outputs;
    outputs.first = group_number() * own->group_outputs;
    outputs.count = min(own->group_outputs, work_of(job)->outputs - outputs.first);
    merge_all_parts(job, &outputs);
}
