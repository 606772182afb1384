// WIDTH elements of a tensor at once. No access leaves the tensor's extent, and no store touches another's lane.

#include "elements.cl"

#define ALL_LANES (UINT_MAX >> (32 - WIDTH))

// What a traversal works out once: where a work-item's vectors are, and which steps it takes.
typedef struct
{
    place_t start;             // of lane 0, at the first element of its output
    place_t lane[WIDTH];       // from there to each lane, for SCATTERED operands
    index_t lane_index[WIDTH]; // from a step's index to each lane's
    uint lanes;                // a bit for each that has an element
    uint last_lanes;           // and, if RAGGED, for each that has one in the last step of a run
    uint aligned[OPERANDS];    // false if an ALIGNED operand was given another offset
    uint team;                 // its members take the steps in turn
    index_t first, end;        // steps
    uint turned;               // rows: 1 if the first step is taken last, and each other one sooner
    index_t step_length;       // elements of the run that a step covers
    index_t present;           // rows: the elements of a run that count
    index_t length;            // and those that are walked, which may fill up the last vector
    divisor_t run_steps;       // steps that cover one run
} walker_t;

// One vector of a work-item's elements.
typedef struct
{
    place_t place;
    index_t index;
    uint lanes;
    uint wanted; // false past the end
    uint again;  // under REREADS, whether this is its second load
} step_t;

// A packed step has the first lanes, and a comparison is less work than finding a bit.
#define has_lane(step, i)                                                                                              \
    (!PARTIAL_STEPS || (is_packed(INPUT) ? (i) < popcount((step)->lanes) : ((step)->lanes >> (i)) % 2))

// Packed lanes lie as in memory, and others each in a word or two. Unused words cost nothing.
#define VECTOR_WORDS                                                                                                   \
    (WIDTH * ((INPUT_TYPE | OUTPUT_TYPE | PARTNER_TYPE | SCALE_TYPE | BIAS_TYPE | SECOND_TYPE) & 8 ? 2 : 1))
typedef struct
{
    uint word[VECTOR_WORDS < 4 ? 4 : VECTOR_WORDS];
} vector_t;

#define is_packed(operand) (access_of(operand) >= ALIGNED)
#define lane_bytes(operand) (is_packed(operand) | (size_of(operand) == 8) ? size_of(operand) : 4)
#define packed_words(operand) (WIDTH * size_of(operand) / 4)
// A packed vector moves in aligned pieces of up to 16 bytes.
#define piece_words(operand) (packed_words(operand) >= 4 ? 4 : packed_words(operand) == 2 ? 2 : 1)
#define past_piece(job, operand, position) misalignment(job, operand, position, 4 * piece_words(operand))

INLINE void clear_vector(vector_t *vector)
{
    UNROLLED (w, VECTOR_WORDS)
        vector->word[w] = 0;
}

// The i-th lane's bits; 0 for an operand that is not touched.
#define lane_of(vector, operand, i)                                                                                    \
    (!is_touched(operand) ? 0 : LANE_BITS((vector)->word, lane_bytes(operand), access_of(operand) == SHARED ? 0 : (i)))
// A GPU converts either half of a word as it is, but a BFLOAT16 takes a shift or a mask.
#define LANE_BITS(word, size, i)                                                                                       \
    ((size) == 8 ? upsample((word)[2 * (i) + 1], (word)[2 * (i)])                                                      \
     : (size) == 2 && INPUT_TYPE == F16                                                                                \
         ? ((i) % 2 ? as_ushort2((word)[(i) / 2]).y : as_ushort2((word)[(i) / 2]).x)                                   \
         : (ulong)((word)[(i) * (size) / 4] >> (i) * (size) % 4 * 8 & UINT_MAX >> (32 - 8 * (size)) % 32))

#define input_lane(job, vector, i)                                                                                     \
    (size_of(INPUT) == 1 && is_packed(INPUT) ? input_byte((vector)->word[(i) / 4], (i) % 4, added_to_input(job))       \
                                             : widened(job, lane_of(vector, INPUT, i)))

// A lane that shares its word must be clear.
INLINE void set_bits(vector_t *vector, uint size, uint i, ulong bits)
{
    uint *word = &vector->word[i * size / 4];
    *word = (size < 4 ? *word : 0) | (uint)bits << i * size % 4 * 8;
    if (VECTOR_WORDS > WIDTH && size == 8)
        vector->word[2 * i + 1] = bits >> 32;
}
#define set_lane(vector, operand, i, bits) set_bits(vector, lane_bytes(operand), i, bits)

// Moves every lane of a packed vector one up, and puts `bits` in the first.
INLINE void push_lane(vector_t *vector, uint operand, ulong bits)
{
    const uint size = size_of(operand), words = packed_words(operand), moved = size == 8 ? 2 : 1;
    UNROLLED (n, words - moved)
    {
        const uint w = words - 1 - n, below = vector->word[w - moved];
        vector->word[w] = size >= 4 ? below : word_within(below, vector->word[w], 32 - 8 * size);
    }
    vector->word[0] = (size >= 4 ? 0 : vector->word[0] << 8 * size) | (uint)bits;
    if (size == 8)
        vector->word[1] = bits >> 32;
}

// Moves every lane of a packed vector one down.
INLINE void pop_lane(vector_t *vector, uint operand)
{
    const uint size = size_of(operand), words = packed_words(operand), moved = size == 8 ? 2 : 1;
    UNROLLED (w, words)
    {
        const uint above = w + moved < words ? vector->word[w + moved] : 0;
        vector->word[w] = size >= 4 ? above : word_within(vector->word[w], above, 8 * size);
    }
}

INLINE global uchar *lane_address(const job_t *job, const walker_t *walker, const step_t *step, uint operand, uint i)
{
    if (access_of(operand) == SCATTERED)
        return address(job, operand, step->place.in[operand] + walker->lane[i].in[operand]);
    return address(job, operand, step->place.in[operand]) + i * size_of(operand);
}

INLINE ulong load_sized(uint size, global const uchar *from)
{
    return load_bits(size, from);
}

INLINE void store_sized(uint size, global uchar *to, ulong bits)
{
    store_bits(size, to, bits);
}

INLINE void load_piece(uint words, global const uchar *from, bool again, uint *to)
{
    uint4 piece = 0;
    if (words == 4)
        piece = REREADS && again ? load_passing(from) : *(global const any_uint4 *)from;
    else if (words == 2)
        piece.xy = *(global const any_uint2 *)from;
    else
        piece.x = *(global const any_uint *)from;
    to[0] = piece.x;
    if (words >= 2)
        to[1] = piece.y;
    if (words == 4)
        to[2] = piece.z, to[3] = piece.w;
}

INLINE void store_piece(uint words, global uchar *to, const uint *from)
{
    if (words == 4 && REREADS)
        store_passing(to, (uint4)(from[0], from[1], from[2], from[3]));
    else if (words == 4)
        *(global any_uint4 *)to = (uint4)(from[0], from[1], from[2], from[3]);
    else if (words == 2)
        *(global any_uint2 *)to = (uint2)(from[0], from[1]);
    else
        *(global any_uint *)to = from[0];
}

// Whether a vector can be moved the quick way. A reduction may load lanes that it lacks, if they are in the tensor.
INLINE bool moves_whole(const job_t *job, const walker_t *walker, const step_t *step, uint operand)
{
    if (!is_packed(operand))
        return true;
    const index_t position = step->place.in[operand], extent = work_of(job)->input_extent;
    if (access_of(operand) == REALIGNED && operand != INPUT) // which is known to cover only the row
        return step->index >= WIDTH && step->index + 2 * WIDTH <= work_of(job)->count;
    if (access_of(operand) == REALIGNED)
        return position >= WIDTH && position + 2 * WIDTH <= extent;
    const bool inside = !REWRITES && operand == INPUT ? position + WIDTH <= extent : step->lanes == ALL_LANES;
    return walker->aligned[operand] && (!PARTIAL_STEPS || inside);
}

// A REALIGNED vector is only fetched, as two pieces, so that other loads need not wait for it: realign() cuts it.
INLINE void load_whole(const job_t *job, const walker_t *walker, const step_t *step, uint operand, vector_t *vector)
{
    if (!is_packed(operand))
    {
        const bool guarded = access_of(operand) == ADJACENT || (access_of(operand) == SCATTERED && GUARDS_LANES);
        UNROLLED (i, access_of(operand) == SHARED ? 1 : WIDTH)
            if (!guarded || has_lane(step, i))
                set_lane(vector, operand, i, load_sized(size_of(operand), lane_address(job, walker, step, operand, i)));
        return;
    }
    const bool realigned = access_of(operand) == REALIGNED;
    const uint words = piece_words(operand);
    global const uchar *from = lane_address(job, walker, step, operand, 0);
    if (realigned)
        from -= past_piece(job, operand, step->place.in[operand]);
    UNROLLED (piece, realigned ? 2 : packed_words(operand) / words)
        load_piece(words, from + 4 * words * piece, REREADS && operand == INPUT && step->again,
                   &vector->word[words * piece]);
}

// The rare way for a packed vector, whose lanes are the first ones. As a loop it has no subscripts.
INLINE void load_one_by_one(const job_t *job, const step_t *step, uint operand, vector_t *vector)
{
    ROLLED
    for (uint i = popcount(step->lanes); i-- > 0;)
        push_lane(vector, operand, load_sized(size_of(operand), address(job, operand, step->place.in[operand] + i)));
}

// Keeps the piece that starts `skip` bytes into the two.
INLINE void realign(vector_t *vector, uint operand, uint skip)
{
    uint *word = vector->word;
    const uint words = piece_words(operand);
    UNROLLED (w, words == 4 ? 6 : 0)
        word[w] = skip & 8 ? word[w + 2] : word[w];
    UNROLLED (w, words > 1 ? words + 1 : 0)
        word[w] = skip & 4 ? word[w + 1] : word[w];
    UNROLLED (w, words)
        word[w] = word_within(word[w], word[w + 1], skip % 4 * 8);
}

// Of any operand but the input. One that is REALIGNED is left for realign_loaded().
INLINE void load_vector(const job_t *job, const walker_t *walker, const step_t *step, uint operand, vector_t *vector)
{
    clear_vector(vector);
    if (moves_whole(job, walker, step, operand))
        load_whole(job, walker, step, operand, vector);
    else
        load_one_by_one(job, step, operand, vector);
}

INLINE void realign_loaded(const job_t *job, const walker_t *walker, const step_t *step, uint operand, vector_t *vector)
{
    if (access_of(operand) == REALIGNED)
        realign(vector, operand,
                moves_whole(job, walker, step, operand) ? past_piece(job, operand, step->place.in[operand]) : 0);
}

// It may spoil the vector.
INLINE void store_vector(const job_t *job, const walker_t *walker, const step_t *step, uint operand, vector_t *vector)
{
    const uint size = size_of(operand), words = piece_words(operand);
    if (!is_packed(operand))
    {
        UNROLLED (i, WIDTH)
            if (has_lane(step, i))
                store_sized(size, lane_address(job, walker, step, operand, i), lane_of(vector, operand, i));
    }
    else if (moves_whole(job, walker, step, operand))
    {
        global uchar *to = lane_address(job, walker, step, operand, 0);
        UNROLLED (piece, packed_words(operand) / words)
            store_piece(words, to + 4 * words * piece, &vector->word[words * piece]);
    }
    else
    {
        index_t position = step->place.in[operand];
        ROLLED
        for (uint lanes = step->lanes; lanes != 0; lanes /= 2, ++position)
        {
            store_sized(size, address(job, operand, position), lane_of(vector, operand, 0));
            pop_lane(vector, operand);
        }
    }
}
