// A sample that keeps too many elements to list them. A group reads its run once for the best element, and then for
// each digit of three searches: for the k-th element, for the nucleus's last, and for the one that is drawn. A pass
// sorts the weights within a window into bins, and the bin in which their sum is enough is the next window.

#include "../engine/stream.cl"

enum
{
    FOR_KTH,
    FOR_NUCLEUS,
    FOR_DRAWN
};

typedef struct
{
    rank_t low_key, high_key, low_index, high_index;
    entry_t last;  // of those that are kept
    ulong needed;  // from the window's start; 0 before a search's first pass
    uint phase;    // one of the above
    uint elements; // in the window
} window_t;

// A bin's words: its elements, and the halves of their weight.
#define word_of(bins, bin, word) ((bins)[(word)*SEARCH_BINS + (bin)])
#define weight_in(bins, bin) upsample(word_of(bins, bin, 2), word_of(bins, bin, 1))

// Keys run down, and the indices of one key up. The draw goes by indices alone.
#define by_key(window) ((window)->phase != FOR_DRAWN && (window)->low_key < (window)->high_key)

INLINE uint shift_of(const window_t *window)
{
    const rank_t span = by_key(window) ? window->high_key - window->low_key : window->high_index - window->low_index;
    return 8 * sizeof(rank_t) - clz(span / SEARCH_BINS);
}

// Neighbours often share a bin, and then one addition to it.
typedef struct
{
    ulong weight;
    uint bin, elements;
} batch_t;

INLINE void add_to_bin(local uint *bins, batch_t *batch)
{
    if (batch->elements == 0)
        return;
    atomic_add(&word_of(bins, batch->bin, 0), batch->elements);
    const uint low = batch->weight, before = atomic_add(&word_of(bins, batch->bin, 1), low);
    atomic_add(&word_of(bins, batch->bin, 2), (uint)(batch->weight >> 32) + (before + low < low));
    batch->weight = batch->elements = 0;
}

// Calls `statement` with each `entry` of the steps that have the indices from `low` to `high`.
#define EACH_ELEMENT(entry, low, high, statement)                                                                      \
    for (index_t step = ((low) + stream->skew) / WIDTH + get_local_id(0), end = ((high) + stream->skew) / WIDTH + 1;   \
         step < end; step += UNROLL * get_local_size(0))                                                               \
    {                                                                                                                  \
        const index_t apart = get_local_size(0);                                                                       \
        vector_t vectors[UNROLL];                                                                                      \
        const uint present = load_steps(job, stream, step, apart, end, vectors);                                       \
        REPEAT(                                                                                                        \
            n, LOADED, if (present >> n & 1) {                                                                         \
                const entry_t entry =                                                                                  \
                    entry_with(key_of(loaded_bits(vectors, n)), loaded_index(stream, step, apart, n));                 \
                statement;                                                                                             \
            });                                                                                                        \
    }

INLINE entry_t find_best(const job_t *job, const stream_t *stream)
{
    entry_t best = NO_ENTRY;
    EACH_ELEMENT(entry, 0, length_of(job) - 1, best = beats(entry, best) ? entry : best);
    local entry_t *all = (local entry_t *)job->scratch;
    for (uint left = get_local_size(0); left > 0; left /= 2)
    {
        if (get_local_id(0) < left)
        {
            const entry_t other = left < get_local_size(0) ? all[get_local_id(0) + left] : NO_ENTRY;
            all[get_local_id(0)] = best = beats(other, best) ? other : best;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return all[0];
}

INLINE void weigh(const job_t *job, const window_t *window, entry_t entry, real_t best_value, batch_t *batch,
                  local uint *bins)
{
    if (entry.x - window->low_key > window->high_key - window->low_key ||
        entry.y - window->low_index > window->high_index - window->low_index || beats(window->last, entry))
        return;
    const uint bin = (by_key(window) ? window->high_key - entry.x : entry.y - window->low_index) >> shift_of(window);
    if (bin != batch->bin)
        add_to_bin(bins, batch);
    batch->bin = bin;
    ++batch->elements;
    batch->weight += window->phase == FOR_KTH ? 1 : weight_of(job, entry.x, best_value);
}

INLINE void fill_bins(const job_t *job, const stream_t *stream, const window_t *window, real_t best_value,
                      local uint *bins)
{
    batch_t batch;
    batch.weight = batch.bin = batch.elements = 0;
    EACH_ELEMENT(entry, window->low_index, window->high_index, weigh(job, window, entry, best_value, &batch, bins));
    add_to_bin(bins, &batch);
}

// Leaves in the first bin's words the bin in which the weight is enough and its elements, and in the second's the
// weight that is still needed there.
INLINE void pick_bin(const job_t *job, const stream_t *stream, const window_t *window, local uint *bins)
{
    ulong needed = window->needed, total = 0;
    for (uint bin = 0; needed == 0 && bin < SEARCH_BINS; ++bin)
        total += weight_in(bins, bin);
    if (needed == 0)
        needed = window->phase == FOR_KTH       ? job->scalars.selected
                 : window->phase == FOR_NUCLEUS ? nucleus_weight(job, total)
                                                : drawn_weight(job, &stream->start, total);
    uint bin = 0;
    for (; bin + 1 < SEARCH_BINS && weight_in(bins, bin) < needed; ++bin)
        needed -= weight_in(bins, bin);
    word_of(bins, 0, 1) = word_of(bins, bin, 0);
    word_of(bins, 0, 0) = bin;
    word_of(bins, 1, 1) = needed;
    word_of(bins, 1, 2) = needed >> 32;
}

INLINE void narrow_window(local const uint *bins, window_t *window)
{
    const uint shift = shift_of(window);
    const rank_t start = (rank_t)word_of(bins, 0, 0) << shift, span = ((rank_t)1 << shift) - 1;
    if (by_key(window))
    {
        window->high_key -= start;
        window->low_key = max(window->low_key, sub_sat(window->high_key, span));
    }
    else
    {
        window->low_index += start;
        window->high_index = min(window->high_index, window->low_index + span);
    }
    window->elements = word_of(bins, 0, 1);
    window->needed = weight_in(bins, 1);
}

// Starts the first search from `phase` on that leaves anything out.
INLINE void open_window(const job_t *job, uint phase, entry_t best, window_t *window)
{
    phase += phase == FOR_KTH && job->scalars.selected >= length_of(job);
    window->phase = phase + (phase == FOR_NUCLEUS && job->scalars.alpha == 0);
    window->low_key = window->last.x;
    window->high_key = best.x;
    window->low_index = 0;
    window->high_index = length_of(job) - 1;
    window->needed = 0;
}

INLINE void traverse(const job_t *job, const search_t *own)
{
    local uint *bins = (local uint *)(job->scratch + own->bins_start);
    stream_t stream;
    open_stream(job, group_number(), &stream);
    const entry_t best = find_best(job, &stream);
    window_t window;
    window.last = NO_ENTRY;
    open_window(job, FOR_KTH, best, &window);
    rank_t drawn = is_greedy(job, best) ? best.y : NO_INDEX;
    while (drawn == NO_INDEX)
    {
        EACH_ENTRY(word, 3 * SEARCH_BINS)
        bins[word] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        fill_bins(job, &stream, &window, value_of_key(best.x), bins);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0)
            pick_bin(job, &stream, &window, bins);
        barrier(CLK_LOCAL_MEM_FENCE);
        narrow_window(bins, &window);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (window.phase == FOR_DRAWN)
            drawn = window.low_index == window.high_index ? window.low_index : NO_INDEX;
        else if (window.elements <= 1)
        {
            const entry_t last = entry_with(window.low_key, window.high_index);
            window.last = beats(last, window.last) ? last : window.last;
            open_window(job, window.phase + 1, best, &window);
        }
    }
    if (get_local_id(0) == 0)
        store_at(job, OUTPUT, &stream.start, drawn);
}
