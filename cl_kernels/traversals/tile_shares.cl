// A work-item's share of a staged tile: how it gathers it, and how it rewrites it.

#include "../engine/results.cl"
#include "tile_staging.cl"

// A work-item's output, and its part in that output's team.
typedef struct
{
    place_t output;
    uint member, team;
    ulong steady[OPERANDS]; // the bits of a steady scale and bias
} post_t;

// Elements of one output that lie along one axis. A member of a team takes every team-th of them.
// Across runs, their indices are out of order, so no index is asked of a CROSSWISE tile.
typedef struct
{
    place_t place;
    index_t first_index;
    uint elements;
    uint member, team;
} share_t;

#define share_axis(job) (&(job)->geometry.reduced[CROSSWISE])

// From a place to the element with this index.
INLINE void move_to_index(const job_t *job, const place_t *from, index_t index, place_t *to)
{
    const divisor_t *length = &run_of(job)->length;
    find_element(job, from, which_run(index, length), within_run(index, length), to);
}

// A team shares out a tile's runs if it takes several in turn, RUN_TEAM members to a run; else each share's elements.
#if CROSSWISE
#define EACH_SHARE(n, staged, post)                                                                                    \
    ROLLED                                                                                                             \
    for (uint n = 0; n < run_of(job)->length.value; ++n)
#elif DEEP
#define EACH_SHARE(n, staged, post)                                                                                    \
    ROLLED                                                                                                             \
    for (uint n = (post)->member / RUN_TEAM * run_of(job)->length.value; n < (staged)->elements;                       \
         n += (post)->team / RUN_TEAM * run_of(job)->length.value)
#else
#define EACH_SHARE(n, staged, post) for (uint n = 0; n < 1; ++n)
#endif

// The share that starts n elements into the output's part of the tile.
INLINE void find_share(const job_t *job, const staged_t *staged, const post_t *post, uint n, share_t *share)
{
    share->first_index = staged->first_index + n;
#if DEEP
    move_to_index(job, &post->output, share->first_index, &share->place);
    share->elements = run_of(job)->length.value;
    share->member = post->member % RUN_TEAM;
    share->team = RUN_TEAM;
#else
    EACH_TOUCHED(operand, share->place.in[operand] = post->output.in[operand] + staged->offset.in[operand]);
    move(&share->place, run_of(job), n, &share->place);
    share->elements = CROSSWISE ? quotient_of(staged->elements, &run_of(job)->length) : staged->elements;
    share->member = post->member;
    share->team = post->team;
#endif
}

// A team takes neighbouring elements in chunks, and others in turn.
#define apart(share) (DENSE_SHARES ? 1 : (share)->team)
#define first_chunk(share) (DENSE_SHARES ? (share)->member * CHUNK : (share)->member)

// Whether the chunk that starts at `first` has an i-th element. A share's last chunk may not be `whole`.
INLINE bool in_share(const share_t *share, uint first, uint i, bool whole)
{
    return whole || i == 0 || (WHOLE_RUNS ? i < TAIL : first + i * apart(share) < share->elements);
}

// Calls gather_chunk or rewrite_chunk for each of a work-item's chunks. OpenCL C has no pointers to functions.
#define VISIT_CHUNKS(visit, staged, post, state)                                                                       \
    EACH_SHARE (start, staged, post)                                                                                   \
    {                                                                                                                  \
        share_t share;                                                                                                 \
        find_share(job, staged, post, start, &share);                                                                  \
        uint n = first_chunk(&share);                                                                                  \
        ROLLED                                                                                                         \
        for (; TAIL < CHUNK && n + (CHUNK - 1) * apart(&share) < share.elements; n += CHUNK * share.team)              \
            visit(job, staged, post, &share, n, true, state);                                                          \
        if (WHOLE_RUNS ? TAIL > 0 : n < share.elements)                                                                \
            visit(job, staged, post, &share, n, false, state);                                                         \
    }

// A SHARED operand does not move along the share, so a chunk loads it once.
INLINE void find_in_share(const job_t *job, const share_t *share, uint n, place_t *place)
{
    EACH_TOUCHED(operand,
                 place->in[operand] = share->place.in[operand] +
                                      (access_of(operand) == SHARED ? 0 : n * stride_of(share_axis(job), operand)));
}

INLINE local uchar *stored_at(const job_t *job, const staged_t *staged, uint operand, const share_t *share, uint first,
                              uint i)
{
    const uint stride = DENSE_SHARES ? 1 : stride_of(share_axis(job), operand);
    const uint byte = byte_of(staged, operand, share->place.in[operand] + first * stride);
    return element_in_tile(staged, operand, byte, i * apart(share) * stride);
}

INLINE void load_chunk(const job_t *job, const staged_t *staged, const share_t *share, uint first, bool whole,
                       chunk_t *chunk, ulong *partners)
{
    // Not in a layer, where a neighbour may be rewriting the rest of a word.
    const bool by_words = DENSE_SHARES & !REWRITES & (SIZE_OF(INPUT_TYPE) == 1);
    const uint2 bytes = by_words ? eight_bytes(staged, byte_of(staged, INPUT, share->place.in[INPUT] + first)) : 0;
    UNROLLED (i, CHUNK)
    {
        const bool present = in_share(share, first, i, whole);
        const uint held = present ? i : 0, n = first + held * apart(share);
        local const uchar *element = stored_at(job, staged, INPUT, share, first, held);
        const long bits = by_words ? input_byte(i < 4 ? bytes.x : bytes.y, i % 4, added_to_input(job))
                                   : widened(job, load_bits_in(local, SIZE_OF(INPUT_TYPE), element));
        place_t place;
        find_in_share(job, share, n, &place);
        partners[i] = load_partner(job, &place);
        set_element(job, chunk, i, bits, partners[i], share->first_index + n, present);
    }
}

INLINE void gather_chunk(const job_t *job, const staged_t *staged, const post_t *post, const share_t *share, uint first,
                         bool whole, accumulator_t *accumulator)
{
    chunk_t chunk;
    ulong partners[CHUNK];
    load_chunk(job, staged, share, first, whole, &chunk, partners);
    accumulate(accumulator, &chunk, &job->scalars);
}

INLINE void gather_shares(const job_t *job, const staged_t *staged, const post_t *post, accumulator_t *accumulator)
{
    VISIT_CHUNKS(gather_chunk, staged, post, accumulator)
}

#if REWRITES
#define parameter_at(operand, place) (is_steady(operand) ? post->steady[operand] : load_at(job, operand, place))

// The results are stored last, or each load from the tile would wait for the store before it.
INLINE void rewrite_chunk(const job_t *job, const staged_t *staged, const post_t *post, const share_t *share,
                          uint first, bool whole, const summary_t *summary)
{
    chunk_t chunk;
    ulong partners[CHUNK], results[CHUNK];
    place_t place;
    load_chunk(job, staged, share, first, whole, &chunk, partners);
    EACH_PRESENT (i, &chunk)
    {
        find_in_share(job, share, first + i * apart(share), &place);
        if (ADDS_PARTNER)
            store_at(job, SECOND, &place, real_to(SECOND_TYPE, chunk.value[i]));
        const real_t y = rewritten(job, summary, chunk.value[i], partners[i], parameter_at(SCALE, &place),
                                   parameter_at(BIAS, &place));
        results[i] = encode_real(y, &job->scalars);
    }
    EACH_PRESENT (i, &chunk)
    {
        find_in_share(job, share, first + i * apart(share), &place);
        local uchar *element = stored_at(job, staged, RESULTS_TILE ? OUTPUT : INPUT, share, first, i);
        if (OUTPUT_ACCESS == ALIGNED)
            store_bits_in(local, SIZE_OF(OUTPUT_TYPE), element, results[i]);
        else
            store_at(job, OUTPUT, &place, results[i]);
    }
}

INLINE void rewrite_shares(const job_t *job, const staged_t *staged, const post_t *post, const summary_t *summary)
{
    VISIT_CHUNKS(rewrite_chunk, staged, post, summary)
}
#endif
