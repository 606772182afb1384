// A work-item's elements of one round of a selection, of which only those that beat a bar matter. Rounds, and the
// elements of one, are taken out of order, so that sorted data raise the bar about as soon as random ones do.

#include "../engine/stream.cl"

typedef struct
{
    vector_t vectors[UNROLL];
    rank_t listed[UNROLL];
    index_t step;
    uint open; // a bit for each that may still beat the bar
} hand_t;

// The work-items that share a run.
#define PLAYERS (HELD_RANKS ? 1 : (index_t)get_local_size(0))
#define index_in(hand, stream, n) loaded_index(stream, (hand)->step, PLAYERS, n)

// The first round, the last, and then the others by hops. `hopped` starts at 0.
INLINE uint next_round(const order_t *order, uint done, uint *hopped)
{
    *hopped += done < 2 ? 0 : order->hop - (*hopped + order->hop < order->rounds - 1 ? 0 : order->rounds - 1);
    return done == 1 ? order->rounds - 1 : *hopped;
}

INLINE void deal(const job_t *job, const stream_t *stream, uint round, hand_t *hand)
{
    const index_t end = part_end(job, work_of(job)->steps);
    hand->step = part_start(job) + round * PLAYERS * UNROLL + (HELD_RANKS ? 0 : get_local_id(0));
#if FROM_LISTS
    hand->open = 0;
    UNROLLED (u, UNROLL)
    {
        const entry_t entry = lists_of(job, group_number(), end)[min(hand->step + u * PLAYERS, end - 1)];
        hand->listed[u] = entry.x;
        hand->open |= (uint)(hand->step + u * PLAYERS < end & entry.y != NO_INDEX) << u;
    }
#else
    hand->open = load_steps(job, stream, hand->step, PLAYERS, end, hand->vectors);
#endif
}

INLINE void discard_worse(const stream_t *stream, entry_t bar, hand_t *hand)
{
    // An equal key beats the bar only from before it.
    const rank_t least = add_sat(bar.x, (rank_t)(hand->step > 0 && index_in(hand, stream, 0) > bar.y));
    const real_t value = value_of_key(least);
    uint good = 0;
    REPEAT(n, LOADED,
           if (FROM_LISTS ? hand->listed[n / WIDTH] >= least : may_reach(loaded_bits(hand->vectors, n), least, value))
               good |= 1u << n);
    hand->open &= good;
}
