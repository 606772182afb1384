// Reads the input in 16-byte vectors, and never outside the tensor's extent.

typedef union
{
#if WIDTH > 1
    uint4 words;
#else
    input_t words;
#endif
    input_t lane[WIDTH];
} vector_t;

// Positions count from the 16-byte boundary at or below the first element, so multiples of WIDTH are aligned.
typedef struct
{
    global const input_t *boundary;
    index_t first, end;
} input_view_t;

INLINE input_view_t view_input(global const uchar *first_byte, index_t extent)
{
    const index_t first = (size_t)first_byte / sizeof(input_t) % WIDTH;
    const input_view_t view = {(global const input_t *)first_byte - first, first, first + extent};
    return view;
}

INLINE index_t aligned_below(index_t position)
{
    return position / WIDTH * WIDTH;
}

INLINE bool loads_whole(const input_view_t *input, index_t position)
{
#if WIDTH == 1
    return position < input->end;
#elif defined(LOAD_REALIGNED)
    return aligned_below(position) >= input->first && aligned_below(position) + 2 * WIDTH <= input->end;
#elif defined(LOAD_UNALIGNED)
    return position >= input->first && position + WIDTH <= input->end;
#else
    return position % WIDTH == 0 && position >= input->first && position + WIDTH <= input->end;
#endif
}

INLINE vector_t load_whole(const input_view_t *input, index_t position)
{
    vector_t vector;
#if WIDTH == 1
    vector.words = input->boundary[position];
#elif defined(LOAD_UNALIGNED)
    vector.words = as_uint4(JOIN(vload, WIDTH)(0, input->boundary + position));
#else
    vector.words = *(global const uint4 *)(input->boundary + aligned_below(position));
#endif
    return vector;
}

// For the two ends of a tensor. It stays a loop, to keep programs small.
INLINE vector_t load_by_element(const input_view_t *input, index_t position)
{
    vector_t vector;
#pragma unroll 1
    for (uint i = 0; i < WIDTH; ++i)
        vector.lane[i] = position + i >= input->first && position + i < input->end ? input->boundary[position + i] : 0;
    return vector;
}

#ifdef LOAD_REALIGNED
// The 16 bytes that start `skip` bytes into low and run on into high.
INLINE uint4 realign(uint4 low, uint4 high, uint skip)
{
    const uint4 head = skip & 8 ? (uint4)(low.zw, high.xy) : low;
    const uint2 tail = skip & 8 ? high.zw : high.xy;
    const uint4 words = skip & 4 ? (uint4)(head.yzw, tail.x) : head;
    if (sizeof(input_t) >= 4)
        return words;
    const uint4 next = (uint4)(words.yzw, skip & 4 ? tail.y : tail.x);
    return convert_uint4(upsample(next, words) >> (skip % 4 * 8));
}
#endif

// Loads the vectors whose bit is in `wanted`. No load waits for another, so all are in flight together.
INLINE void load_vectors(const input_view_t *input, const index_t position[UNROLL], uint wanted,
                         vector_t vectors[UNROLL])
{
    bool whole = true;
    UNROLLED (u, UNROLL)
    {
        vectors[u].words = 0;
        whole &= !(wanted >> u & 1) || loads_whole(input, position[u]);
    }
    if (!whole)
    {
        UNROLLED (u, UNROLL)
            if (wanted >> u & 1)
                vectors[u].words = load_by_element(input, position[u]).words;
        return;
    }
    UNROLLED (u, UNROLL)
        if (wanted >> u & 1)
            vectors[u] = load_whole(input, position[u]);
#ifdef LOAD_REALIGNED
    uint4 next[UNROLL];
    UNROLLED (u, UNROLL)
        next[u] = wanted >> u & 1 ? load_whole(input, position[u] + WIDTH).words : (uint4)(0);
    UNROLLED (u, UNROLL)
        vectors[u].words = realign(vectors[u].words, next[u], position[u] % WIDTH * sizeof(input_t));
#endif
}
