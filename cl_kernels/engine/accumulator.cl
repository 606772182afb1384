// An operation as the traversals see it: its state_t, under the NaN policy.

#include "chunk.cl"

typedef struct
{
    state_t state;
#if IGNORES_NAN
    count_t count;
#endif
} accumulator_t;

// The host sizes tables and the workspace by its list of operations. A summary takes its accumulator's place there.
typedef char accumulator_fits_entry[sizeof(accumulator_t) <= ENTRY_BYTES ? 1 : -1];
#if IS_LAYER
typedef char summary_fits_entry[sizeof(summary_t) <= sizeof(accumulator_t) ? 1 : -1];
#endif

INLINE void clear_accumulator(accumulator_t *accumulator)
{
    clear(&accumulator->state);
#if IGNORES_NAN
    accumulator->count = 0;
#endif
}

INLINE void accumulate(accumulator_t *accumulator, chunk_t *chunk, const scalars_t *scalars)
{
#if IGNORES_NAN
    UNROLLED (i, CHUNK)
        chunk->present[i] &= !is_nan(chunk->value[i]) & !is_nan(chunk->partner[i]);
    accumulator->count += count_present(chunk);
#elif PARTNER_TYPE == BOOL
    UNROLLED (i, CHUNK)
        chunk->present[i] &= !is_masked(chunk->partner[i]);
#endif
    absorb(&accumulator->state, chunk, scalars);
}

INLINE void merge_into(accumulator_t *accumulator, const accumulator_t *other, const scalars_t *scalars)
{
    combine(&accumulator->state, &other->state, scalars);
#if IGNORES_NAN
    accumulator->count += other->count;
#endif
}

// Takes a chunk that may come before others that the accumulator has seen, which only an index minds.
INLINE void accumulate_stray(accumulator_t *accumulator, chunk_t *chunk, const scalars_t *scalars)
{
#ifdef FINDS_INDEX
    accumulator_t alone;
    clear_accumulator(&alone);
    accumulate(&alone, chunk, scalars);
    merge_into(accumulator, &alone, scalars);
#else
    accumulate(accumulator, chunk, scalars);
#endif
}
