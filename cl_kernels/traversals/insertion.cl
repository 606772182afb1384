// The best few of short runs. A work-item has one output, and holds its HELD_RANKS entries in registers.
// It goes backwards, so an element takes the place of an equal one, and of none.

#include "../engine/stream.cl"

INLINE void insert(rank_t key, rank_t index, rank_t *keys, rank_t *indices)
{
    if (key < keys[HELD_RANKS - 1])
        return;
    UNROLLED (n, HELD_RANKS)
    {
        const uint rank = HELD_RANKS - 1 - n, above = rank - (rank > 0);
        const bool shifts = rank > 0 && key >= keys[above];
        indices[rank] = shifts ? indices[above] : key >= keys[rank] ? index : indices[rank];
        keys[rank] = shifts ? keys[above] : max(key, keys[rank]);
    }
}

// Takes the first AHEAD of some steps, and moves the others up. More copies of the insertion would be too much code.
INLINE void insert_steps(const stream_t *stream, index_t step, uint present, vector_t *vectors, rank_t *keys,
                         rank_t *indices)
{
    REPEAT(back, AHEAD * WIDTH, {
        const uint n = back ^ WIDTH - 1;
        if (present >> n & 1)
            insert(key_of(loaded_bits(vectors, n)), loaded_index(stream, step, (index_t)-1, n), keys, indices);
    });
    REPEAT(u, UNROLL - AHEAD, UNROLLED (w, VECTOR_WORDS) vectors[u].word[w] = vectors[u + AHEAD].word[w]);
}

INLINE void traverse(const job_t *job, const insertion_t *own)
{
    const index_t output = group_number() * own->group_outputs + get_local_id(0), steps = work_of(job)->steps;
    if (output >= work_of(job)->outputs)
        return;
    stream_t stream;
    open_stream(job, output, &stream);
    rank_t keys[HELD_RANKS], indices[HELD_RANKS];
    UNROLLED (rank, HELD_RANKS)
        keys[rank] = indices[rank] = 0;
    for (index_t step = steps - 1; step < steps;)
    {
        vector_t vectors[UNROLL];
        uint present = load_steps(job, &stream, step, -1, steps, vectors);
        ROLLED
        for (uint left = UNROLL; left > 0; left -= AHEAD, step -= AHEAD, present = present >> (AHEAD * WIDTH - 1) >> 1)
            insert_steps(&stream, step, present, vectors, keys, indices);
    }
    REPEAT(rank, HELD_RANKS, store_rank(job, &stream.start, rank, indices[rank]));
}
