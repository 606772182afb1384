// Each element gets the result of those before it. In a round each member of a team has some steps that follow each
// other: it gathers them, learns from the team what lies before them, and then goes through them again. In a split, a
// first launch only gathers each part, and in the second a group starts from the parts before its own.

#include "../engine/partials.cl"
#include "../engine/stream.cl"

typedef struct
{
    uint member, team;
    uint apart;  // work-items from one member to the next
    uint seated; // false if it is in no team
    uint side;   // of the two tables, which take turns
} post_t;

// Gives `before` what the earlier members and `carry` have, and adds the whole team's to `carry`. It spoils `own`.
// All work-items must call it.
INLINE void scan_team(const job_t *job, post_t *post, accumulator_t *own, accumulator_t *before, accumulator_t *carry)
{
    clear_accumulator(before);
    merge_into(before, carry, &job->scalars);
#if TEAMED
    local accumulator_t *entry;
    for (uint reach = 1;; reach *= 2)
    {
        post->side ^= get_local_size(0);
        entry = (local accumulator_t *)job->scratch + post->side + get_local_id(0);
        *entry = *own;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (reach >= post->team)
            break;
        if (post->seated && post->member >= reach)
        {
            const accumulator_t earlier = *(entry - reach * post->apart);
            merge_into(own, &earlier, &job->scalars);
        }
    }
    if (!post->seated)
        return;
    const accumulator_t earlier = *(entry - min(post->member, 1u) * post->apart);
    const accumulator_t all = entry[(post->team - 1 - post->member) * post->apart];
    if (post->member > 0)
        merge_into(before, &earlier, &job->scalars);
    merge_into(carry, &all, &job->scalars);
#else
    merge_into(carry, own, &job->scalars);
#endif
}

// Takes in some lanes of a vector. Those that it lacks are 0, which a sum does not mind.
INLINE void take_lanes(const job_t *job, const vector_t *vector, uint first, uint count, accumulator_t *accumulator)
{
    chunk_t chunk;
    UNROLLED (i, CHUNK)
        set_element(job, &chunk, i, input_lane(job, vector, first + min(i, count - 1)), 0, 0, i < count);
    accumulate(accumulator, &chunk, &job->scalars);
}

#define in_order(n, count) (REVERSED ? (count)-1 - (n) : (n))
#define ONWARDS (index_t)(REVERSED ? -1 : 1)

INLINE ulong scanned(const job_t *job, const vector_t *vector, uint i, accumulator_t *running)
{
    const ulong before = finished(job, running, 0);
    take_lanes(job, vector, i, 1, running);
    return EXCLUSIVE ? before : finished(job, running, 0);
}

#if WHOLE_VALUES
#define scan_round scan_steps
#define quickly_scanned scanned
typedef accumulator_t running_t;
#else
// A member's few floats need no compensation.
typedef real_t running_t;
INLINE ulong quickly_scanned(const job_t *job, const vector_t *vector, uint i, running_t *running)
{
    const real_t before = *running;
    *running += value_of(job, input_lane(job, vector, i), 0);
    return encode_real(EXCLUSIVE ? before : *running, &job->scalars);
}
#endif

// After the two tables, each work-item has PIECES of 16 bytes, with a gap for each row of banks, and where they go.
#define PIECES (UNROLL * packed_words(OUTPUT) / 4)
#define staged_places(job) ((local index_t *)((job)->scratch + work_of(job)->spare_start))
#define staged_piece(job, n) ((local any_uint4 *)(staged_places(job) + PIECES * get_local_size(0)))[(n) + (n) / 8]
#define NOWHERE ((index_t)-1)

INLINE void put_step(const job_t *job, const stream_t *stream, index_t step, uint u, vector_t *results)
{
    const index_t first = first_in_step(stream, step);
    if (!STAGES_STORES || !is_whole(job, stream, OUTPUT, first))
    {
        store_step(job, stream, step, results);
        return;
    }
    UNROLLED (piece, PIECES / UNROLL)
    {
        const uint n = get_local_id(0) * PIECES + u * (PIECES / UNROLL) + piece, *word = results->word + 4 * piece;
        staged_places(job)[n] = stream->start.in[OUTPUT] + first + piece * 16 / size_of(OUTPUT);
        staged_piece(job, n) = (uint4)(word[0], word[1], word[2], word[3]);
    }
}

// It leaves the places empty. The next round's first barrier comes before any is filled.
INLINE void store_staged(const job_t *job)
{
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // in place, another work-item has loaded them
    UNROLLED (i, PIECES)
    {
        const uint n = i * get_local_size(0) + get_local_id(0);
        const index_t place = staged_places(job)[n];
        staged_places(job)[n] = NOWHERE;
        if (place != NOWHERE)
            *(global any_uint4 *)address(job, OUTPUT, place) = staged_piece(job, n);
    }
}

INLINE void scan_steps(const job_t *job, const stream_t *stream, index_t step, index_t end, const vector_t *vectors,
                       running_t *running)
{
    REPEAT(u, UNROLL, {
        vector_t results;
        clear_vector(&results);
        UNROLLED (n, WIDTH)
            set_lane(&results, OUTPUT, in_order(n, WIDTH),
                     quickly_scanned(job, &vectors[u], in_order(n, WIDTH), running));
        if (step + u * ONWARDS < end)
            put_step(job, stream, step + u * ONWARDS, u, &results);
    });
}

#if !WHOLE_VALUES
// A sum that leaves the range of floats may come back, which only the accumulator sees. Its elements are read again.
INLINE void scan_round(const job_t *job, const stream_t *stream, index_t step, index_t end, const vector_t *vectors,
                       accumulator_t *running)
{
    real_t sum = total_value(&running->state), last = sum;
    REPEAT(n, LOADED, last += value_of(job, input_lane(job, &vectors[n / WIDTH], in_order(n % WIDTH, WIDTH)), 0));
    if (fabs(last) < INFINITY)
    {
        scan_steps(job, stream, step, end, vectors, &sum);
        return;
    }
    ROLLED
    for (uint n = 0; n < LOADED; ++n)
    {
        const index_t own = step + n / WIDTH * ONWARDS,
                      element = first_in_step(stream, own) + in_order(n % WIDTH, WIDTH);
        if (own >= end || element >= length_of(job))
            continue;
        vector_t alone;
        clear_vector(&alone);
        set_lane(&alone, INPUT, 0, load_sized(size_of(INPUT), stream_address(job, stream, INPUT, element)));
        store_sized(size_of(OUTPUT), stream_address(job, stream, OUTPUT, element), scanned(job, &alone, 0, running));
    }
}
#endif

INLINE void traverse(const job_t *job, const scan_t *own)
{
    const uint me = get_local_id(0), high = quotient_of(me, &own->neighbours), low = me - high * own->neighbours.value;
    const uint row = own->side_by_side ? low : high;
    post_t post;
    post.member = own->side_by_side ? high : low;
    post.team = TEAMED ? own->team : 1;
    post.apart = own->side_by_side ? own->group_rows : 1;
    post.seated = row < own->group_rows && post.member < post.team;
    post.side = 0;
    const index_t outputs = work_of(job)->outputs, output = group_number() * own->group_rows + row;
    const bool working = post.seated && output < outputs;
    stream_t stream;
    open_stream(job, working ? output : 0, &stream);

    UNROLLED (i, STAGES_STORES ? PIECES : 0)
        staged_places(job)[i * get_local_size(0) + me] = NOWHERE;
    accumulator_t carry, gathered, running;
    clear_accumulator(&carry);
    clear_accumulator(&gathered);
#if HAS_WORKSPACE && REWRITES
    parts_t earlier;
    earlier.first = 0;
    earlier.apart = 1;
    earlier.count = working ? part_number() : 0;
    take_parts(job, &earlier, output, post.member, post.team, &gathered);
    scan_team(job, &post, &gathered, &running, &carry);
#endif
    // A part has whole rounds, so only the run's own end cuts one short.
    const index_t steps = work_of(job)->steps, end = working ? steps : 0;
    for (index_t n = part_start(job); n < part_end(job, steps); n += post.team * UNROLL)
    {
        const index_t step = in_order(n + post.member * UNROLL, steps);
        vector_t vectors[UNROLL];
        load_steps(job, &stream, step, ONWARDS, end, vectors);
        if (REWRITES)
            clear_accumulator(&gathered);
        REPEAT(u, UNROLL, take_lanes(job, &vectors[u], 0, WIDTH, &gathered));
#if REWRITES
        scan_team(job, &post, &gathered, &running, &carry);
        scan_round(job, &stream, step, end, vectors, &running);
        if (STAGES_STORES)
            store_staged(job);
#endif
    }
#if !REWRITES
    scan_team(job, &post, &gathered, &running, &carry);
    if (working && post.member == 0)
        deliver(job, &carry, output);
#endif
}
