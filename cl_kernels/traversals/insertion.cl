// The best few of many runs. A work-item has one output, or a part of one, and holds HELD_RANKS entries in registers.
// The last of those is its bar.

#include "hand.cl"

#if SHORT_ENTRIES // the key, and then the index upside down
#define INDEX_BITS (32 - 8 * SIZE_OF(INPUT_TYPE))
#define INDEX_MASK ((1u << INDEX_BITS) - 1)
typedef uint held_t;
#define held_from(entry) ((entry).x << INDEX_BITS | ~(entry).y & INDEX_MASK)
#define entry_from(held) entry_with((held) >> INDEX_BITS, (-(held)&INDEX_MASK) - 1)
#define better_of max
#define middle_of(new, above, own) max(min(new, above), own)
#else
typedef entry_t held_t;
#define held_from(entry) (entry)
#define entry_from(held) (held)
#define better_of(new, own) (beats(new, own) ? (new) : (own))
#define middle_of(new, above, own) (beats(new, above) ? (above) : better_of(new, own))
#endif

INLINE void insert(entry_t entry, held_t *list)
{
    const held_t new = held_from(entry);
    UNROLLED (n, HELD_RANKS - 1)
        list[HELD_RANKS - 1 - n] = middle_of(new, list[HELD_RANKS - 2 - n], list[HELD_RANKS - 1 - n]);
    list[0] = better_of(new, list[0]);
}

// Registers have no subscripts, so the hand is laid out in the scratch.
#define STEP_WORDS (WIDTH > 1 ? packed_words(INPUT) : lane_bytes(INPUT) / 4)
#define laid_step(job, u) ((job)->scratch + ((u)*get_local_size(0) + get_local_id(0)) * 4 * STEP_WORDS)

INLINE void lay_out(local uchar *to, const uint *word)
{
    if (STEP_WORDS == 4)
        *(local any_uint4 *)to = (uint4)(word[0], word[1], word[2], word[3]);
    else
        store_bits_in(local, 4 * STEP_WORDS, to, upsample(STEP_WORDS > 1 ? word[1] : 0, word[0]));
}

// A warp takes as many turns as its work-item with the most to insert, not one for each element that any of them has.
INLINE void insert_open(const job_t *job, const stream_t *stream, hand_t *hand, held_t *list)
{
    REPEAT(u, UNROLL, lay_out(laid_step(job, u), hand->vectors[u].word));
    while (hand->open != 0)
    {
        const uint n = 31 - clz(hand->open), size = size_of(INPUT);
        hand->open ^= 1u << n;
        const rank_t key = key_of(load_bits_in(local, size, laid_step(job, n / WIDTH) + n % WIDTH * size));
        insert(entry_with(key, index_in(hand, stream, n)), list);
    }
}

INLINE void traverse(const job_t *job, const insertion_t *own)
{
    const index_t output = group_number() * get_local_size(0) + get_local_id(0);
    if (output >= work_of(job)->outputs)
        return;
    stream_t stream;
    open_stream(job, output, &stream);
    held_t list[HELD_RANKS];
    UNROLLED (rank, HELD_RANKS)
        list[rank] = held_from(NO_ENTRY);
    for (uint done = 0, hopped = 0; done < own->order.rounds; ++done)
    {
        hand_t hand;
        deal(job, &stream, next_round(&own->order, done, &hopped), &hand);
        discard_worse(&stream, entry_from(list[HELD_RANKS - 1]), &hand);
        insert_open(job, &stream, &hand, list);
    }
    entry_t best[HELD_RANKS];
    UNROLLED (rank, HELD_RANKS)
        best[rank] = entry_from(list[rank]);
#if HAS_WORKSPACE
    UNROLLED (rank, HELD_RANKS)
        lists_of(job, output * part_count() + part_number(), HELD_RANKS)[rank] = best[rank];
#else
    conclude_alone(job, &stream.start, best);
#endif
}
