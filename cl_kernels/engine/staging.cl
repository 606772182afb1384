// A tile: a flat stretch of the input, copied to local memory in whole vectors wherever it starts.

typedef STORED stored_t;

typedef struct
{
    local uchar *memory;
    place_t start;
    uint count;
    uint past; // it lies as many bytes past a 16-byte boundary as it does in the input
} tile_t;

// SKEWED leaves a gap after each row of banks, for outputs whose elements would otherwise all lie in a few banks.
INLINE local uchar *tile_byte(const tile_t *tile, uint byte)
{
#ifdef SKEWED
    byte += byte / 128 * max(4, SIZE_OF(INPUT_TYPE));
#endif
    return tile->memory + byte;
}

INLINE uint byte_of(const tile_t *tile, index_t position)
{
    return (uint)(position - tile->start.in[INPUT]) * (uint)sizeof(stored_t) + tile->past;
}

// A place in the tile is a byte, and some items further. Where that is a constant, it costs no instruction.
#ifdef SKEWED
#define IN_TILE(type, tile, byte, further) ((local type *)tile_byte(tile, (byte) + (further) * (uint)sizeof(type)))
#define load_tile_vector(tile, byte, further) vload4(0, (local const uint *)IN_TILE(uint4, tile, byte, further))
#define store_tile_vector(tile, byte, further, words)                                                                  \
    vstore4(words, 0, (local uint *)IN_TILE(uint4, tile, byte, further))
#else
#define IN_TILE(type, tile, byte, further) ((local type *)tile_byte(tile, byte) + (further))
#define load_tile_vector(tile, byte, further) (*IN_TILE(uint4, tile, byte, further))
#define store_tile_vector(tile, byte, further, words) (*IN_TILE(uint4, tile, byte, further) = (words))
#endif

// Copies the tile in from the input, or out to the output. The elements around the whole vectors go one by one.
INLINE void copy_tile(const job_t *job, const tile_t *tile, uint operand)
{
    const uint size = sizeof(stored_t), group = get_local_size(0);
    global stored_t *flat = (global stored_t *)address(job, operand, tile->start.in[operand]);
    const bool alike = misalignment(job, operand, tile->start.in[operand]) == tile->past;
    const uint head = min(alike ? (16 - tile->past) % 16 / size : UINT_MAX, tile->count);
    const uint vectors = (tile->count - head) / WIDTH, edges = tile->count - vectors * WIDTH;
    global uint4 *outside = (global uint4 *)(flat + head);
    const uint inside = tile->past + head * size;

    // There are fewer edges than work-items, as a rule, so this load is in flight with the vectors.
    const uint me = get_local_id(0), my_edge = me < head ? me : me + vectors * WIDTH;
    const stored_t edge = operand == INPUT && me < edges ? flat[my_edge] : 0;
// SPAN neighbours take turns, so that a work-item's addresses are a constant apart.
#pragma unroll 1
    for (uint first = me / SPAN * SPAN * UNROLL + me % SPAN; first < vectors; first += UNROLL * group)
    {
        const uint byte = inside + 16 * first, left = vectors - first;
        global uint4 *mine = outside + first;
        uint4 words[UNROLL];
        UNROLLED (u, UNROLL)
            if (u * SPAN < left)
                words[u] = operand == INPUT ? mine[u * SPAN] : load_tile_vector(tile, byte, u * SPAN);
        UNROLLED (u, UNROLL)
        {
            if (u * SPAN < left && operand == INPUT)
                store_tile_vector(tile, byte, u * SPAN, words[u]);
            else if (u * SPAN < left)
                mine[u * SPAN] = words[u];
        }
    }
#pragma unroll 1
    for (uint n = me; n < edges; n += group)
    {
        const uint i = n < head ? n : n + vectors * WIDTH;
        if (operand == INPUT)
            *IN_TILE(stored_t, tile, tile->past, i) = n == me ? edge : flat[i];
        else
            flat[i] = *IN_TILE(stored_t, tile, tile->past, i);
    }
}

// Eight neighbouring bytes from anywhere in the tile. Local memory is too slow to give them one by one.
INLINE uint2 eight_bytes(const tile_t *tile, uint byte)
{
    uint word[3];
    UNROLLED (i, 3)
        word[i] = *IN_TILE(uint, tile, byte / 4 * 4, i);
    return convert_uint2(upsample((uint2)(word[1], word[2]), (uint2)(word[0], word[1])) >> byte % 4 * 8);
}
