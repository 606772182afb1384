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

#define TILE_ELEMENT(tile, byte) (*(local stored_t *)tile_byte(tile, byte))
#ifdef SKEWED
#define load_tile_vector(tile, byte) vload4(0, (local const uint *)tile_byte(tile, byte))
#define store_tile_vector(tile, byte, words) vstore4(words, 0, (local uint *)tile_byte(tile, byte))
#else
#define load_tile_vector(tile, byte) (*(local const uint4 *)tile_byte(tile, byte))
#define store_tile_vector(tile, byte, words) (*(local uint4 *)tile_byte(tile, byte) = (words))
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
#pragma unroll 1
    for (uint first = me; first < vectors; first += UNROLL * group)
    {
        uint4 words[UNROLL];
        UNROLLED (u, UNROLL)
        {
            const uint n = first + u * group;
            words[u] = n >= vectors       ? (uint4)(0)
                       : operand == INPUT ? outside[n]
                                          : load_tile_vector(tile, inside + 16 * n);
        }
        UNROLLED (u, UNROLL)
        {
            const uint n = first + u * group;
            if (n < vectors && operand == INPUT)
                store_tile_vector(tile, inside + 16 * n, words[u]);
            else if (n < vectors)
                outside[n] = words[u];
        }
    }
#pragma unroll 1
    for (uint n = me; n < edges; n += group)
    {
        const uint i = n < head ? n : n + vectors * WIDTH;
        if (operand == INPUT)
            TILE_ELEMENT(tile, tile->past + i * size) = n == me ? edge : flat[i];
        else
            flat[i] = TILE_ELEMENT(tile, tile->past + i * size);
    }
}

// Eight neighbouring bytes from anywhere in the tile. Local memory is too slow to give them one by one.
INLINE uint2 eight_bytes(const tile_t *tile, uint byte)
{
    uint word[3];
    UNROLLED (i, 3)
        word[i] = *(local const uint *)tile_byte(tile, byte / 4 * 4 + 4 * i);
    return convert_uint2(upsample((uint2)(word[1], word[2]), (uint2)(word[0], word[1])) >> byte % 4 * 8);
}
