#include "common/ranks.cl"

// The value is read again, as a key has lost the sign of a zero and the bits of a NaN.
INLINE void store_rank(const job_t *job, const place_t *output, index_t rank, index_t index)
{
    place_t from, to;
    move(output, run_of(job), index, &from);
    move(output, run_of(job), rank, &to);
    store_at(job, OUTPUT, &to, load_at(job, INPUT, &from));
    store_at(job, SECOND, &to, index);
}

// What becomes of an output's best entries. `spare` has room for twice as many. All work-items must call it.
INLINE void conclude(const job_t *job, const place_t *output, local const entry_t *list, uint count,
                     local entry_t *spare)
{
    EACH_ENTRY (n, count)
        store_rank(job, output, n, list[n].y);
}

// The same, of the HELD_RANKS entries that one work-item has.
INLINE void conclude_alone(const job_t *job, const place_t *output, const entry_t *list)
{
    EACH_HELD(n, store_rank(job, output, n, list[n].y));
}
