// One output's run, as vectors that can be taken in any order. They start `skew` elements before it, on a boundary, so
// only the first and the last lack lanes. Those lanes are 0.

#include "vectors.cl"

typedef struct
{
    place_t start;
    uint skew;
    uint aligned[OPERANDS];
} stream_t;

#define length_of(job) (run_of(job)->length.value)
#define first_in_step(stream, step) ((step)*WIDTH - (stream)->skew) // which wraps before the run

INLINE void open_stream(const job_t *job, index_t output, stream_t *stream)
{
    find_output(job, output, &stream->start);
    const uint skew = WIDTH > 1 ? past_piece(job, INPUT, stream->start.in[INPUT]) / size_of(INPUT) : 0;
    // The plan has no step to spare if the input was aligned, and was then given another offset.
    stream->skew = length_of(job) + skew <= work_of(job)->steps * WIDTH ? skew : 0;
    EACH_TOUCHED(operand,
                 stream->aligned[operand] = past_piece(job, operand, stream->start.in[operand] - stream->skew) == 0);
}

#define stream_address(job, stream, operand, element)                                                                  \
    address(job, operand, (stream)->start.in[operand] + (element) * (WIDTH > 1 ? 1 : stride_of(run_of(job), operand)))
#define is_whole(job, stream, operand, first) ((first) <= length_of(job) - WIDTH & (stream)->aligned[operand])

#define LOADED (UNROLL * WIDTH)

INLINE void load_from(const job_t *job, const stream_t *stream, index_t first, vector_t *vector)
{
    if (WIDTH == 1)
        set_lane(vector, INPUT, 0, load_sized(size_of(INPUT), stream_address(job, stream, INPUT, first)));
    else
        load_piece(piece_words(INPUT), stream_address(job, stream, INPUT, first), false, vector->word);
}

// Of a step that is not whole. Returns a bit for each lane that it has.
INLINE uint load_ragged(const job_t *job, const stream_t *stream, index_t first, bool wanted, vector_t *vector)
{
    uint lanes = 0;
    clear_vector(vector);
#if WIDTH > 1
    ROLLED
    for (uint i = wanted ? WIDTH : 0; i-- > 0;)
    {
        const bool inside = first + i < length_of(job);
        push_lane(vector, INPUT,
                  inside ? load_sized(size_of(INPUT), stream_address(job, stream, INPUT, first + i)) : 0);
        lanes = 2 * lanes + inside;
    }
#endif
    return lanes;
}

// Loads UNROLL steps, of which those that are not before `end` have no lanes. Returns a bit for each lane that there
// is. No load has a branch of its own, or it would wait for the one before.
INLINE uint load_steps(const job_t *job, const stream_t *stream, index_t step, index_t apart, index_t end,
                       vector_t *vectors)
{
#define first_in(u) first_in_step(stream, step + (u)*apart)
#define is_wanted(u) (step + (u)*apart < end)
#define comes_whole(u) (is_wanted(u) & (WIDTH == 1 || is_whole(job, stream, INPUT, first_in(u))))
    REPEAT(u, UNROLL, clear_vector(&vectors[u]));
    if (comes_whole(0) & comes_whole(UNROLL - 1))
    {
        REPEAT(u, UNROLL, load_from(job, stream, first_in(u), &vectors[u]));
        return UINT_MAX >> (32 - LOADED);
    }
    // The others load a whole step for nothing. Every run has one, but a scan in place may touch only its own.
    index_t surely_whole = -stream->skew % WIDTH;
    bool has_one = !REWRITES && (WIDTH == 1 || stream->aligned[INPUT]);
    REPEAT(u, REWRITES ? UNROLL : 0, if (comes_whole(u))(surely_whole = first_in(u), has_one = true));
    if (has_one)
        REPEAT(u, UNROLL, load_from(job, stream, comes_whole(u) ? first_in(u) : surely_whole, &vectors[u]));
    uint present = 0;
    REPEAT(u, UNROLL,
           present |= (comes_whole(u) ? ALL_LANES : load_ragged(job, stream, first_in(u), is_wanted(u), &vectors[u]))
                      << u * WIDTH);
    return present;
}

// The n-th of the elements that load_steps() has loaded: its bits, and its position in the run.
#define loaded_bits(vectors, n) lane_of(&(vectors)[(n) / WIDTH], INPUT, (n) % WIDTH)
#define loaded_index(stream, step, apart, n) (first_in_step(stream, (step) + (n) / WIDTH * (apart)) + (n) % WIDTH)

// It may spoil the vector.
INLINE void store_step(const job_t *job, const stream_t *stream, index_t step, vector_t *vector)
{
    const index_t first = first_in_step(stream, step);
    const uint words = piece_words(OUTPUT);
    if (WIDTH > 1 && is_whole(job, stream, OUTPUT, first))
    {
        UNROLLED (piece, packed_words(OUTPUT) / words)
            store_piece(words, stream_address(job, stream, OUTPUT, first) + 4 * words * piece,
                        &vector->word[words * piece]);
        return;
    }
    ROLLED
    for (uint i = 0; i < WIDTH; ++i)
    {
        if (WIDTH == 1 || first + i < length_of(job))
            store_sized(size_of(OUTPUT), stream_address(job, stream, OUTPUT, first + i), lane_of(vector, OUTPUT, 0));
#if WIDTH > 1
        pop_lane(vector, OUTPUT);
#endif
    }
}
