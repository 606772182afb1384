// A sample that keeps too many elements to list them. A group reads its run once for the best element, and then for
// each digit of three searches: for the k-th element, for the nucleus's last, and for the one that is drawn. A pass
// sorts the weights within a window into bins, and the bin in which their sum is enough is the next window.
//
// A split has a launch for each pass over a long window, whose groups add up their parts' bins in the workspace. Each
// group takes a short window alone, as the last launch's first group does whatever is left.

#include "../engine/stream.cl"

enum
{
    FOR_KTH,
    FOR_NUCLEUS,
    FOR_DRAWN,
    DRAWN // which is the window's only index
};

typedef struct
{
    rank_t low_key, high_key, low_index, high_index;
    entry_t last;  // of those that are kept
    ulong needed;  // from the window's start; 0 before a search's first pass
    uint phase;    // one of the above
    uint elements; // in the window
} window_t;

// What a launch of a split leaves for the next. The first leaves each part's best entry instead.
typedef struct
{
    window_t window;
    uint bins[3 * SEARCH_BINS];
} record_t;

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

#define ADD_TO_BIN(bins, bin, elements, weight)                                                                        \
    if ((elements) > 0)                                                                                                \
    {                                                                                                                  \
        atomic_add(&word_of(bins, bin, 0), elements);                                                                  \
        const uint low = (weight), before = atomic_add(&word_of(bins, bin, 1), low);                                   \
        atomic_add(&word_of(bins, bin, 2), (uint)((weight) >> 32) + (before + low < low));                             \
    }

INLINE void add_to_bin(local uint *bins, batch_t *batch)
{
    ADD_TO_BIN(bins, batch->bin, batch->elements, batch->weight)
    batch->weight = batch->elements = 0;
}

// Calls `statement` with each `entry` of the steps from `first` up to `end`.
#define EACH_ELEMENT(entry, first, end, statement)                                                                     \
    for (index_t step = (first) + get_local_id(0); step < (end); step += UNROLL * get_local_size(0))                   \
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

// Of the group's part in the first launch, and then of all `parts`.
INLINE entry_t find_best(const job_t *job, const stream_t *stream, global const entry_t *parts)
{
    entry_t best = NO_ENTRY;
    const index_t end = repeat_number() == 0 ? part_end(job, work_of(job)->steps) : 0;
    EACH_ELEMENT(entry, part_start(job), end, best = beats(entry, best) ? entry : best);
    EACH_ENTRY (part, HAS_WORKSPACE && repeat_number() > 0 ? part_count() : 0)
        best = beats(parts[part], best) ? parts[part] : best;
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

INLINE void weigh(const job_t *job, const window_t *window, entry_t entry, real_t best_value, float uniform,
                  batch_t *batch, local uint *bins)
{
    if (entry.x - window->low_key > window->high_key - window->low_key ||
        entry.y - window->low_index > window->high_index - window->low_index || beats(window->last, entry))
        return;
    const uint bin = (by_key(window) ? window->high_key - entry.x : entry.y - window->low_index) >> shift_of(window);
    if (bin != batch->bin)
        add_to_bin(bins, batch);
    batch->bin = bin;
    ++batch->elements;
    batch->weight += window->phase == FOR_KTH ? 1 : weight_of(job, entry, best_value, uniform);
}

// With the window's elements: all of them, or those in the group's part.
INLINE void fill_bins(const job_t *job, const stream_t *stream, const window_t *window, real_t best_value, bool alone,
                      local uint *bins)
{
    const index_t first = max(alone ? 0 : part_start(job), (index_t)(window->low_index + stream->skew) / WIDTH);
    const index_t end = min(alone ? work_of(job)->steps : part_end(job, work_of(job)->steps),
                            (index_t)(window->high_index + stream->skew) / WIDTH + 1);
    const float uniform = uniform_of(job, &stream->start);
    batch_t batch;
    batch.weight = batch.bin = batch.elements = 0;
    EACH_ELEMENT(entry, first, end, weigh(job, window, entry, best_value, uniform, &batch, bins));
    add_to_bin(bins, &batch);
}

// Each work-item finds the bin for itself, among shelves of them and then on one.
#define SHELF_BINS 16
#define SHELVES (SEARCH_BINS / SHELF_BINS)

INLINE void weigh_shelves(local const uint *bins, local any_ulong *shelves)
{
    EACH_ENTRY (shelf, SHELVES)
    {
        ulong weight = 0;
        for (uint n = 0; n < SHELF_BINS; ++n)
            weight += weight_in(bins, shelf * SHELF_BINS + (n + shelf) % SHELF_BINS); // in different banks
        shelves[shelf] = weight;
    }
}

// Returns the bin in which the weight is enough, and leaves in the window what is still needed there.
INLINE uint pick_bin(const job_t *job, const stream_t *stream, local const uint *bins, local const any_ulong *shelves,
                     window_t *window)
{
    ulong needed = window->needed, total = 0;
    for (uint shelf = 0; shelf < SHELVES; ++shelf)
        total += shelves[shelf];
    if (needed == 0)
        needed = window->phase == FOR_KTH       ? job->scalars.selected
                 : window->phase == FOR_NUCLEUS ? nucleus_weight(job, total)
                                                : drawn_weight(uniform_of(job, &stream->start), total);
    uint bin = 0;
    for (; bin + SHELF_BINS < SEARCH_BINS && shelves[bin / SHELF_BINS] < needed; bin += SHELF_BINS)
        needed -= shelves[bin / SHELF_BINS];
    for (; bin + 1 < SEARCH_BINS && weight_in(bins, bin) < needed; ++bin)
        needed -= weight_in(bins, bin);
    window->needed = needed;
    window->elements = word_of(bins, bin, 0);
    return bin;
}

INLINE void narrow_window(uint bin, window_t *window)
{
    const uint shift = shift_of(window);
    const rank_t start = (rank_t)bin << shift, span = ((rank_t)1 << shift) - 1;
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

INLINE void start_search(const job_t *job, entry_t best, window_t *window)
{
    window->last = NO_ENTRY;
    window->elements = 0;
    open_window(job, FOR_KTH, best, window);
    if (is_greedy(job, best))
    {
        window->phase = DRAWN;
        window->low_index = best.y;
    }
}

INLINE void move_on(const job_t *job, uint bin, entry_t best, window_t *window)
{
    narrow_window(bin, window);
    if (window->phase == FOR_DRAWN)
        window->phase += window->low_index == window->high_index;
    else if (window->elements <= 1)
    {
        const entry_t last = entry_with(window->low_key, window->high_index);
        window->last = beats(last, window->last) ? last : window->last;
        open_window(job, window->phase + 1, best, window);
    }
}

INLINE void leave_record(const job_t *job, const window_t *window, local const uint *bins, global record_t *record)
{
    if (get_local_id(0) == 0 && part_number() == 0)
        record->window = *window;
    EACH_ENTRY (bin, window->phase == DRAWN ? 0 : SEARCH_BINS)
        ADD_TO_BIN(record->bins, bin, word_of(bins, bin, 0), weight_in(bins, bin))
}

INLINE void traverse(const job_t *job, const search_t *own)
{
    local any_ulong *shelves = (local any_ulong *)(job->scratch + work_of(job)->spare_start);
    local uint *bins = (local uint *)(shelves + SHELVES);
    const uint turn = repeat_number(), turns = HAS_WORKSPACE ? own->launches : 1;
    global entry_t *bests = lists_of(job, group_number(), own->entries);
    global record_t *records = (global record_t *)(bests + part_count()); // from the second launch's on
    stream_t stream;
    open_stream(job, group_number(), &stream);
    const entry_t best = find_best(job, &stream, bests);
    window_t window;
    start_search(job, best, &window);
    const bool is_last = turn + 1 == turns, idles = is_last ? part_number() > 0 : turn == 0;
    bool resumes = HAS_WORKSPACE && turn > 1;
    if (resumes)
        window = records[turn - 2].window;
    for (bool goes_on = !idles; goes_on && window.phase != DRAWN; resumes = false)
    {
        const bool alone = is_last || (window.high_index - window.low_index) / WIDTH < work_of(job)->part_steps;
        EACH_ENTRY (word, 3 * SEARCH_BINS)
            bins[word] = resumes ? records[turn - 2].bins[word] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!resumes)
            fill_bins(job, &stream, &window, value_of_key(best.x), alone, bins);
        barrier(CLK_LOCAL_MEM_FENCE);
        weigh_shelves(bins, shelves);
        barrier(CLK_LOCAL_MEM_FENCE);
        goes_on = resumes || alone;
        if (goes_on)
            move_on(job, pick_bin(job, &stream, bins, shelves, &window), best, &window);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (is_last && !idles && get_local_id(0) == 0)
        store_at(job, OUTPUT, &stream.start, window.low_index);
    if (!is_last && turn > 0)
        leave_record(job, &window, bins, &records[turn - 1]);
    if (!is_last && turn == 0 && get_local_id(0) == 0)
        bests[part_number()] = best;
    EACH_ENTRY (word, turn + 2 < turns && part_number() == 0 ? 3 * SEARCH_BINS : 0)
        records[turn].bins[word] = 0;
}
