// The best of a long run. A group streams one part of it, and lists in its scratch what beats the bar: the last of
// those that it is to keep. When the list is full it is sorted and cut, which raises the bar. Under FROM_LISTS the
// run is that of the parts' lists, where equal keys are in the order of their indices too.

#include "hand.cl"

// The scratch has two halves of `full` entries, which a sort goes back and forth between.
typedef struct
{
    local entry_t *entries;
    uint side;   // where the list starts
    uint sorted; // its first entries: none, or all that are kept
} list_t;

// A merge sort of the entries that are new, and then one merge with the rest. It has a barrier for each doubling.
INLINE void sort_and_cut(const shortlist_t *own, list_t *list, uint count)
{
    const uint sorted = list->sorted, fresh = count - sorted, block = 32;
    local entry_t *first = list->entries + sorted;
    uint side = list->side;
    for (uint span = block / 2; span < max(fresh, block); span *= 2)
    {
        local const entry_t *from = first + side;
        side = own->full - side;
        EACH_ENTRY (n, fresh)
        {
            const entry_t entry = from[n];
            const uint start = n & -2 * span, sibling = n & -span ^ span;
            uint rank = 0;
            if (span >= block)
            {
                COUNT_BEFORE(rank, from + sibling, min(span, sub_sat(fresh, sibling)), beats(other, entry));
                rank += n & span - 1;
            }
            else
                for (uint i = start; i < min(start + block, fresh); ++i)
                {
                    const entry_t other = from[i];
                    rank += beats(other, entry);
                }
            first[side + start + rank] = entry;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    local const entry_t *old = list->entries + list->side, *added = first + side;
    const uint best_added = min(fresh, sorted);
    list->side = sorted > 0 ? own->full - list->side : side;
    list->sorted = min(count, (uint)own->keep);
    EACH_ENTRY (n, sorted + best_added)
    {
        const bool is_old = n < sorted;
        const uint place = is_old ? n : n - sorted;
        const entry_t entry = (is_old ? old : added)[place];
        uint rank = 0;
        COUNT_BEFORE(rank, is_old ? added : old, is_old ? best_added : sorted, beats(other, entry));
        if (rank + place < sorted)
            list->entries[list->side + rank + place] = entry;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Registers have no subscripts, so it chooses among them: for the step, and then for the word.
INLINE rank_t key_in(const hand_t *hand, uint n)
{
    rank_t key = hand->listed[0];
    uint words[4] = {0, 0, 0, 0};
    REPEAT(u, UNROLL, key = n == u ? hand->listed[u] : key);
    REPEAT(u, UNROLL, UNROLLED (w, 4) words[w] = u == 0 || n / WIDTH == u ? hand->vectors[u].word[w] : words[w]);
    const uint byte = n % WIDTH * size_of(INPUT);
    const uint low = byte & 8 ? words[2] : words[0], high = byte & 8 ? words[3] : words[1];
    return FROM_LISTS ? key
                      : key_of((size_of(INPUT) == 8 ? upsample(high, low) : (byte & 4 ? high : low) >> byte % 4 * 8) &
                               ALL_BITS);
}

// Leaves only the best open, and returns the others. The best of all work-items' set a bar that few others pass.
INLINE uint hold_back(hand_t *hand)
{
    rank_t best = 0;
    uint chosen = 0;
    REPEAT(n, LOADED, {
        const rank_t key = FROM_LISTS ? hand->listed[n / WIDTH] : key_of(loaded_bits(hand->vectors, n));
        chosen = key > best ? 1u << n : chosen;
        best = max(key, best);
    });
    const uint others = hand->open & ~chosen;
    hand->open &= chosen;
    return others;
}

// What finds the list full stays open, and leaves the tally above that.
INLINE void offer(const shortlist_t *own, const stream_t *stream, entry_t bar, hand_t *hand, local entry_t *list,
                  local uint *tally)
{
    const uint turn = get_local_id(0) * 7 % LOADED;
    while (hand->open != 0)
    {
        const uint n = (31 - clz(rotate(hand->open, turn)) - turn) % 32;
        const entry_t entry = entry_with(key_in(hand, n), index_in(hand, stream, n));
        if (beats(entry, bar))
        {
            const uint place = atomic_inc(tally);
            if (place >= own->full)
                return;
            list[place] = entry;
        }
        hand->open ^= 1u << n;
    }
}

INLINE void select_best(const job_t *job, const shortlist_t *own, const stream_t *stream, list_t *list)
{
    local uint *tally = (local uint *)(job->scratch + work_of(job)->spare_start);
    if (get_local_id(0) == 0)
        *tally = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    entry_t bar = NO_ENTRY;
    hand_t hand;
    deal(job, stream, 0, &hand);
    uint held = own->seeds ? hold_back(&hand) : 0, offered;
    bool seeds = own->seeds, stays = true, cuts;
    for (uint done = 0, hopped = 0; done < own->order.rounds;)
    {
        // PoCL 3.1 hangs if the sort's barriers are in a branch of one loop.
        do
        {
            if (!stays)
                deal(job, stream, next_round(&own->order, done, &hopped), &hand);
            discard_worse(stream, bar, &hand);
            offer(own, stream, bar, &hand, list->entries + list->side, tally);
            barrier(CLK_LOCAL_MEM_FENCE);
            offered = *tally;
            barrier(CLK_LOCAL_MEM_FENCE);
            cuts = offered > (seeds ? own->keep : own->full);
            stays = cuts | seeds;
            done += !stays;
            hand.open |= held;
            held = seeds = false;
        } while (!cuts && done < own->order.rounds);
        if (get_local_id(0) == 0)
            *tally = own->keep;
        sort_and_cut(own, list, min(offered, (uint)own->full));
        bar = list->entries[list->side + max(list->sorted, 1u) - 1];
    }
}

INLINE void traverse(const job_t *job, const shortlist_t *own)
{
    list_t list;
    list.entries = (local entry_t *)job->scratch;
    list.side = list.sorted = 0;
    stream_t stream;
    open_stream(job, group_number(), &stream);
    select_best(job, own, &stream, &list);
    local entry_t *best = list.entries + list.side;
#if HAS_WORKSPACE && !FROM_LISTS
    EACH_ENTRY (n, own->keep)
        lists_of(job, group_number() * part_count() + part_number(), own->keep)[n] =
            n < list.sorted ? best[n] : NO_ENTRY;
#else
#if FROM_LISTS
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH_ENTRY (n, list.sorted)
        best[n] = lists_of(job, group_number(), work_of(job)->steps)[best[n].y];
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    conclude(job, &stream.start, best, list.sorted, list.entries + own->full - list.side);
#endif
}
