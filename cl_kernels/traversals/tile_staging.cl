// The copy of a tile in local memory: a flat stretch of the input, moved in whole vectors wherever it starts.

#include "../engine/elements.cl"

#if SIZE_OF(INPUT_TYPE) == 1
typedef uchar stored_t;
#elif SIZE_OF(INPUT_TYPE) == 2
typedef any_ushort stored_t;
#elif SIZE_OF(INPUT_TYPE) == 4
typedef any_uint stored_t;
#else
typedef any_ulong stored_t;
#endif

// What a group stages at one step.
typedef struct
{
    local uchar *memory;
    place_t start;
    uint extent;
    uint past;           // it lies as many bytes past a 16-byte boundary as it does in the input
    place_t offset;      // from an output's place to its first element in the tile
    index_t first_index; // that element's
    uint elements;       // of each output
} staged_t;

// SKEWED leaves a gap after each row of banks, for outputs whose elements would otherwise all lie in a few banks.
INLINE local uchar *tile_byte(const staged_t *staged, uint byte)
{
    return staged->memory + byte + (SKEWED ? byte / 128 * max(4, SIZE_OF(INPUT_TYPE)) : 0);
}

INLINE uint byte_of(const staged_t *staged, index_t position)
{
    return (uint)(position - staged->start.in[INPUT]) * (uint)sizeof(stored_t) + staged->past;
}

// A place in the tile is a byte, and some items further. Where that is a constant, it costs no instruction.
#if SKEWED
#define IN_TILE(type, staged, byte, further) ((local type *)tile_byte(staged, (byte) + (further) * (uint)sizeof(type)))
#define load_tile_vector(staged, byte, further)                                                                        \
    vload4(0, (local const any_uint *)IN_TILE(any_uint4, staged, byte, further))
#define store_tile_vector(staged, byte, further, words)                                                                \
    vstore4(words, 0, (local any_uint *)IN_TILE(any_uint4, staged, byte, further))
#else
#define IN_TILE(type, staged, byte, further) ((local type *)tile_byte(staged, byte) + (further))
#define load_tile_vector(staged, byte, further) (*IN_TILE(any_uint4, staged, byte, further))
#define store_tile_vector(staged, byte, further, words) (*IN_TILE(any_uint4, staged, byte, further) = (words))
#endif

// Copies the tile in from the input, or out to the output. The elements around the whole vectors go one by one.
INLINE void copy_tile(const job_t *job, const staged_t *staged, uint operand)
{
    const uint size = sizeof(stored_t), group = get_local_size(0);
    global stored_t *flat = (global stored_t *)address(job, operand, staged->start.in[operand]);
    const bool alike = misalignment(job, operand, staged->start.in[operand], 16) == staged->past;
    const uint head = min(alike ? (16 - staged->past) % 16 / size : UINT_MAX, staged->extent);
    const uint vectors = (staged->extent - head) / WIDTH, edges = staged->extent - vectors * WIDTH;
    global any_uint4 *outside = (global any_uint4 *)(flat + head);
    const uint inside = staged->past + head * size;

    // There are fewer edges than work-items, as a rule, so this load is in flight with the vectors.
    const uint me = get_local_id(0), my_edge = me < head ? me : me + vectors * WIDTH;
    const stored_t edge = operand == INPUT && me < edges ? flat[my_edge] : 0;
    // COPY_SPAN neighbours take turns, so that a work-item's addresses are a constant apart.
    ROLLED
    for (uint first = me / COPY_SPAN * COPY_SPAN * UNROLL + me % COPY_SPAN; first < vectors; first += UNROLL * group)
    {
        const uint byte = inside + 16 * first, left = vectors - first;
        global any_uint4 *mine = outside + first;
        uint4 words[UNROLL];
        UNROLLED (u, UNROLL)
            if (u * COPY_SPAN < left)
                words[u] = operand == INPUT ? mine[u * COPY_SPAN] : load_tile_vector(staged, byte, u * COPY_SPAN);
        UNROLLED (u, UNROLL)
        {
            if (u * COPY_SPAN < left && operand == INPUT)
                store_tile_vector(staged, byte, u * COPY_SPAN, words[u]);
            else if (u * COPY_SPAN < left)
                mine[u * COPY_SPAN] = words[u];
        }
    }
    ROLLED
    for (uint n = me; n < edges; n += group)
    {
        const uint i = n < head ? n : n + vectors * WIDTH;
        if (operand == INPUT)
            *IN_TILE(stored_t, staged, staged->past, i) = n == me ? edge : flat[i];
        else
            flat[i] = *IN_TILE(stored_t, staged, staged->past, i);
    }
}

// Eight neighbouring bytes from anywhere in the tile. Local memory is too slow to give them one by one.
INLINE uint2 eight_bytes(const staged_t *staged, uint byte)
{
    uint word[3];
    UNROLLED (i, 3)
        word[i] = *IN_TILE(any_uint, staged, byte / 4 * 4, i);
    return (uint2)(word_within(word[0], word[1], byte % 4 * 8), word_within(word[1], word[2], byte % 4 * 8));
}
