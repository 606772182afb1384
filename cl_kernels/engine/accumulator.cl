// An operation as the traversals see it: its state_t, under the NaN policy.

typedef struct
{
    state_t state;
#ifdef IGNORES_NAN
    index_t count;
#endif
} accumulator_t;

// How an operand is read or written, as <operand>_ACCESS says.
#define STEADY 0    // once for each output
#define BROADCAST 1 // once for each vector
#define SCATTERED 2 // lane by lane
#define ALIGNED 3   // in 16-byte vectors; a vector or a row that is off its boundary goes element by element
#define UNALIGNED 4 // in vectors that the hardware aligns
#define REALIGNED 5 // in vectors cut from the two aligned ones around them

#ifdef IS_LAYER
// All that a layer's second walk knows of an output.
typedef struct
{
    settled_t settled;
#if SCALE_TYPE && SCALE_ACCESS == STEADY
    real_t scale;
#endif
#if BIAS_TYPE && BIAS_ACCESS == STEADY
    real_t bias;
#endif
} summary_t;
#endif

// Of local memory and of the workspace, which the host sized by its table of operations.
typedef union
{
    accumulator_t accumulator;
#ifdef IS_LAYER
    summary_t summary;
#endif
} entry_t;
typedef char entry_fits[sizeof(entry_t) <= ENTRY_BYTES ? 1 : -1];

#ifndef OWN_ABSORB
INLINE state_t absorb(state_t state, const chunk_t *chunk, const scalars_t *scalars)
{
    EACH_PRESENT (i, chunk)
        state = combine(state, lift(chunk->element[i]), scalars);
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

INLINE void accumulate(accumulator_t *accumulator, chunk_t *chunk, uint present, const scalars_t *scalars)
{
#ifdef IGNORES_NAN
    UNROLLED (i, CHUNK)
        if (present >> i & 1)
            present &= ~((uint)(is_nan(chunk->element[i].value) | is_nan(chunk->element[i].partner)) << i);
    accumulator->count += popcount(present);
#endif
    chunk->present = present;
    accumulator->state = absorb(accumulator->state, chunk, scalars);
}

INLINE accumulator_t merged(accumulator_t a, accumulator_t b, const scalars_t *scalars)
{
    a.state = combine(a.state, b.state, scalars);
#ifdef IGNORES_NAN
    a.count += b.count;
#endif
    return a;
}

// Takes one element that may come before others that the accumulator has seen, which only an index minds.
INLINE void accumulate_stray(accumulator_t *accumulator, element_t element, const scalars_t *scalars)
{
    chunk_t chunk;
    chunk.element[0] = element;
#ifdef GIVES_INDEX
    accumulator_t alone = empty_accumulator();
    accumulate(&alone, &chunk, 1, scalars);
    *accumulator = merged(*accumulator, alone, scalars);
#else
    accumulate(accumulator, &chunk, 1, scalars);
#endif
}
