// The copy of a tile in local memory: a flat stretch of the input, moved in whole vectors wherever it starts.

#include "../engine/elements.cl"

// What a group stages at one step.
typedef struct
{
    local uchar *memory[2]; // for the INPUT and the OUTPUT
    place_t start;
    uint extent[2];
    uint past[2];        // it lies as many bytes past a 16-byte boundary as it does in the tensor
    place_t offset;      // from an output's place to its first element in the tile
    index_t first_index; // that element's
    uint elements;       // of each output
} staged_t;

// SKEWED leaves a gap after each row of banks, for outputs whose elements would otherwise all lie in a few banks.
INLINE local uchar *tile_byte(const staged_t *staged, uint operand, uint byte)
{
    return staged->memory[operand] + byte + (SKEWED ? byte / 128 * max(4u, size_of(operand)) : 0);
}

INLINE uint byte_of(const staged_t *staged, uint operand, index_t position)
{
    return (uint)(position - staged->start.in[operand]) * size_of(operand) + staged->past[operand];
}

// A place in the tile is a byte, and some items further. Where that is a constant, it costs no instruction.
INLINE local uchar *in_tile(const staged_t *staged, uint operand, uint byte, uint further, uint size)
{
    return SKEWED ? tile_byte(staged, operand, byte + further * size)
                  : tile_byte(staged, operand, byte) + further * size;
}

#define element_in_tile(staged, operand, byte, further) in_tile(staged, operand, byte, further, size_of(operand))
#if SKEWED
#define load_tile_vector(from) vload4(0, (local const any_uint *)(from))
#define store_tile_vector(to, words) vstore4(words, 0, (local any_uint *)(to))
#else
#define load_tile_vector(from) (*(local any_uint4 *)(from))
#define store_tile_vector(to, words) (*(local any_uint4 *)(to) = (words))
#endif

// Copies the tile in from the input, or out to the output. The elements around the whole vectors go one by one.
INLINE void copy_tile(const job_t *job, const staged_t *staged, uint operand)
{
    const uint size = size_of(operand), lanes = 16 / size, group = get_local_size(0), past = staged->past[operand];
    global uchar *flat = address(job, operand, staged->start.in[operand]);
    const bool alike = misalignment(job, operand, staged->start.in[operand], 16) == past;
    const uint head = min(alike ? (16 - past) % 16 / size : UINT_MAX, staged->extent[operand]);
    const uint vectors = (staged->extent[operand] - head) / lanes, edges = staged->extent[operand] - vectors * lanes;
    global any_uint4 *outside = (global any_uint4 *)(flat + head * size);
    const uint inside = past + head * size;

    // There are fewer edges than work-items, as a rule, so this load is in flight with the vectors.
    const uint me = get_local_id(0), my_edge = me < head ? me : me + vectors * lanes;
    const ulong edge = operand == INPUT && me < edges ? load_bits(size, flat + my_edge * size) : 0;
    // COPY_SPAN neighbours take turns, so that a work-item's addresses are a constant apart.
    ROLLED
    for (uint first = me / COPY_SPAN * COPY_SPAN * UNROLL + me % COPY_SPAN; first < vectors; first += UNROLL * group)
    {
        const uint byte = inside + 16 * first, left = vectors - first;
        global any_uint4 *mine = outside + first;
        uint4 words[UNROLL];
        UNROLLED (u, UNROLL)
            if (u * COPY_SPAN < left)
                words[u] = operand == INPUT ? mine[u * COPY_SPAN]
                                            : load_tile_vector(in_tile(staged, operand, byte, u * COPY_SPAN, 16));
        UNROLLED (u, UNROLL)
        {
            if (u * COPY_SPAN < left && operand == INPUT)
                store_tile_vector(in_tile(staged, operand, byte, u * COPY_SPAN, 16), words[u]);
            else if (u * COPY_SPAN < left)
                mine[u * COPY_SPAN] = words[u];
        }
    }
    ROLLED
    for (uint n = me; n < edges; n += group)
    {
        const uint i = n < head ? n : n + vectors * lanes;
        local uchar *element = element_in_tile(staged, operand, past, i);
        if (operand == INPUT)
            store_bits_in(local, size, element, n == me ? edge : load_bits(size, flat + i * size));
        else
            store_bits(size, flat + i * size, load_bits_in(local, size, element));
    }
}

// Eight neighbouring bytes from anywhere in the tile. Local memory is too slow to give them one by one.
INLINE uint2 eight_bytes(const staged_t *staged, uint byte)
{
    uint word[3];
    UNROLLED (i, 3)
        word[i] = *(local any_uint *)in_tile(staged, INPUT, byte / 4 * 4, i, 4);
    return (uint2)(word_within(word[0], word[1], byte % 4 * 8), word_within(word[1], word[2], byte % 4 * 8));
}
