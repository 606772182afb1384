// WIDTH elements of a tensor at once. No access leaves the tensor's extent, and no store touches another's lane.

#define WIDEST_TYPES (INPUT_TYPE | OUTPUT_TYPE | PARTNER_TYPE | SCALE_TYPE | BIAS_TYPE)

// Lanes lie as in memory if they are loaded together, else each in a word or two. Unused words cost nothing.
typedef struct
{
    uint word[WIDTH * (WIDEST_TYPES & 8 ? 2 : 1)];
} vector_t;

#define is_packed(operand) (access_of(operand) >= ALIGNED)
#define lane_bytes(operand) (is_packed(operand) || size_of(operand) == 8 ? size_of(operand) : 4)

INLINE vector_t empty_vector(void)
{
    const vector_t vector = {{0}};
    return vector;
}

INLINE ulong lane_of(const vector_t *vector, uint operand, uint i)
{
    const uint size = lane_bytes(operand), byte = access_of(operand) == BROADCAST ? 0 : i * size;
    if (size == 8)
        return upsample(vector->word[byte / 4 + 1], vector->word[byte / 4]);
    return vector->word[byte / 4] >> byte % 4 * 8 & UINT_MAX >> (32 - 8 * size);
}

#define input_lane(vector, i)                                                                                          \
    (size_of(INPUT) == 1 && is_packed(INPUT) ? input_byte((vector)->word[(i) / 4], (i) % 4)                            \
                                             : widened(lane_of(vector, INPUT, i)))

// The lane must be empty.
INLINE void set_lane(vector_t *vector, uint operand, uint i, ulong bits)
{
    const uint size = lane_bytes(operand), byte = i * size;
    vector->word[byte / 4] |= (uint)bits << byte % 4 * 8;
    if (size == 8)
        vector->word[byte / 4 + 1] = bits >> 32;
}

INLINE uint4 piece_of(const vector_t *vector, uint piece)
{
    const uint *word = &vector->word[4 * piece];
    return (uint4)(word[0], word[1], word[2], word[3]);
}

INLINE void set_piece(vector_t *vector, uint piece, uint4 words)
{
    uint *word = &vector->word[4 * piece];
    word[0] = words.x, word[1] = words.y, word[2] = words.z, word[3] = words.w;
}

INLINE index_t position_of(const walker_t *walker, const step_t *step, uint operand, uint i)
{
    return step->place.in[operand] + walker->lane[is_packed(operand) ? 0 : i].in[operand];
}

INLINE global uchar *lane_address(const job_t *job, const walker_t *walker, const step_t *step, uint operand, uint i)
{
    return address(job, operand, position_of(walker, step, operand, i)) +
           (is_packed(operand) ? i * size_of(operand) : 0);
}

// Whether all lanes can be loaded or stored, whichever of them are wanted. A layer may be writing to the others.
INLINE bool moves_whole(const job_t *job, const walker_t *walker, const step_t *step, uint operand)
{
    if (!is_packed(operand))
        return access_of(operand) <= BROADCAST || step->lanes == (REWRITES ? ALL_LANES : walker->lanes);
    const index_t position = position_of(walker, step, operand, 0);
    const index_t extent = job->geometry->input_extent;
    if (access_of(operand) == REALIGNED)
        return position >= WIDTH && position + 2 * WIDTH <= extent;
    if (OWNED == 1)
        return true; // a row's steps are whole and aligned
    const bool inside = (REWRITES ? false : operand == INPUT) ? position + WIDTH <= extent : step->lanes == ALL_LANES;
    return inside && (access_of(operand) == UNALIGNED || misalignment(job, operand, position) == 0);
}

// Moves every lane of a packed vector one down, and puts `bits` in the last. Returns the lane that was first.
INLINE ulong shift_lanes(vector_t *vector, uint operand, ulong bits)
{
    const uint size = size_of(operand), words = WIDTH * size / 4;
    const ulong first = lane_of(vector, operand, 0);
    UNROLLED (w, words)
    {
        const uint next = w + 1 < words ? vector->word[w + 1] : (uint)bits;
        if (size == 8)
            vector->word[w] = w + 2 < words ? vector->word[w + 2] : (uint)(bits >> w % 2 * 32);
        else
            vector->word[w] = upsample(next, vector->word[w]) >> 8 * size;
    }
    return first;
}

// For a packed vector this is the rare way, so it stays a loop, which has no subscripts that would need memory.
INLINE vector_t load_lanes(const job_t *job, const walker_t *walker, const step_t *step, uint operand, uint lanes)
{
    vector_t vector = empty_vector();
    if (is_packed(operand))
        ROLLED (i, WIDTH)
            shift_lanes(&vector, operand,
                        lanes >> i & 1 ? load_bits(size_of(operand), lane_address(job, walker, step, operand, i)) : 0);
    else
        UNROLLED (i, WIDTH)
            if (lanes >> i & 1)
                set_lane(&vector, operand, i, load_bits(size_of(operand), lane_address(job, walker, step, operand, i)));
    return vector;
}

INLINE uint4 load_piece(uint operand, global const uchar *from)
{
    if (access_of(operand) != UNALIGNED)
        return *(global const uint4 *)from;
    if (size_of(operand) <= 2)
        return size_of(operand) == 1 ? as_uint4(vload16(0, from)) : as_uint4(vload8(0, (global const ushort *)from));
    return vload4(0, (global const uint *)from);
}

INLINE void store_piece(uint operand, global uchar *to, uint4 words)
{
    if (access_of(operand) != UNALIGNED)
        *(global uint4 *)to = words;
    else if (size_of(operand) == 1)
        vstore16(as_uchar16(words), 0, to);
    else if (size_of(operand) == 2)
        vstore8(as_ushort8(words), 0, (global ushort *)to);
    else
        vstore4(words, 0, (global uint *)to);
}

// A REALIGNED vector is only fetched, as two pieces, so that other loads need not wait for it: realign() cuts it.
INLINE vector_t load_whole(const job_t *job, const walker_t *walker, const step_t *step, uint operand)
{
    if (!is_packed(operand))
        return load_lanes(job, walker, step, operand, access_of(operand) == BROADCAST ? 1 : ALL_LANES);
    global const uchar *from = lane_address(job, walker, step, operand, 0);
    const bool realigned = access_of(operand) == REALIGNED;
    if (realigned)
        from -= misalignment(job, operand, position_of(walker, step, operand, 0));
    vector_t vector = empty_vector();
    UNROLLED (piece, realigned ? 2 : WIDTH * size_of(operand) / 16)
        set_piece(&vector, piece, load_piece(operand, from + 16 * piece));
    return vector;
}

// Keeps the 16 bytes that start `skip` bytes into a vector's two pieces.
INLINE void realign(vector_t *vector, uint skip)
{
    const uint4 low = piece_of(vector, 0), high = piece_of(vector, 1);
    const uint4 head = skip & 8 ? (uint4)(low.zw, high.xy) : low;
    const uint2 tail = skip & 8 ? high.zw : high.xy;
    const uint4 words = skip & 4 ? (uint4)(head.yzw, tail.x) : head;
    const uint4 next = (uint4)(words.yzw, skip & 4 ? tail.y : tail.x);
    set_piece(vector, 0, convert_uint4(upsample(next, words) >> (skip % 4 * 8)));
}

INLINE vector_t load_vector(const job_t *job, const walker_t *walker, const step_t *step, uint operand)
{
    if (!is_walked(operand))
        return empty_vector();
    if (moves_whole(job, walker, step, operand))
        return load_whole(job, walker, step, operand);
    return load_lanes(job, walker, step, operand, step->lanes);
}

INLINE void store_vector(const job_t *job, const walker_t *walker, const step_t *step, uint operand, vector_t vector)
{
    if (!is_packed(operand))
    {
        UNROLLED (i, WIDTH)
            if (step->lanes >> i & 1)
                store_bits(size_of(operand), lane_address(job, walker, step, operand, i), lane_of(&vector, operand, i));
    }
    else if (moves_whole(job, walker, step, operand))
    {
        UNROLLED (piece, WIDTH * size_of(operand) / 16)
            store_piece(operand, lane_address(job, walker, step, operand, 0) + 16 * piece, piece_of(&vector, piece));
    }
    else
    {
        ROLLED (i, popcount(step->lanes)) // which are the first ones
            store_bits(size_of(operand), lane_address(job, walker, step, operand, i), shift_lanes(&vector, operand, 0));
    }
}
