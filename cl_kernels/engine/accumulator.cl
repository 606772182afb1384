// An operation as the traversals see it: its state_t, under the NaN policy.

typedef struct
{
    state_t state;
#ifdef IGNORES_NAN
    index_t count;
#endif
} accumulator_t;

// The host sized local memory and the workspace by its table of operations.
typedef char accumulator_fits[sizeof(accumulator_t) <= ACCUMULATOR_BYTES ? 1 : -1];

#ifndef OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk)
{
    EACH_PRESENT (i, chunk)
        state = combine(state, lift(chunk->value[i], chunk->index[i]));
    return state;
}
#endif

INLINE accumulator_t empty_accumulator(void)
{
    accumulator_t accumulator;
    accumulator.state = identity();
#ifdef IGNORES_NAN
    accumulator.count = 0;
#endif
    return accumulator;
}

INLINE void accumulate(accumulator_t *accumulator, chunk_t *chunk, uint present)
{
#ifdef IGNORES_NAN
    UNROLLED (i, CHUNK)
        present &= ~((uint)is_nan(chunk->value[i]) << i);
    accumulator->count += popcount(present);
#endif
    chunk->present = present;
    accumulator->state = absorb(accumulator->state, chunk);
}

INLINE accumulator_t merged(accumulator_t a, accumulator_t b)
{
    a.state = combine(a.state, b.state);
#ifdef IGNORES_NAN
    a.count += b.count;
#endif
    return a;
}

INLINE result_t result_of(accumulator_t accumulator, index_t count, const scalars_t *scalars)
{
#ifdef IGNORES_NAN
    count = accumulator.count;
#endif
    return finish(accumulator.state, scalars->divisor != 0 ? scalars->divisor : count);
}

// The work-group reduction: merges the rows of a height x width table into its first. All work-items must call it.
INLINE void merge_rows(local accumulator_t *table, uint height, uint width)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    while (height > 1)
    {
        const uint left = (height + 1) / 2;
        for (uint i = get_local_id(0); i < (height - left) * width; i += get_local_size(0))
            table[i] = merged(table[i], table[i + left * width]);
        height = left;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
