// Pooling. An output's elements are the taps of a window, which the input's ends may cut short. The reduced axes are
// the window's, innermost first, and the kept ones from the second on go with them. A work-item takes a run of outputs
// along the outermost of those. Its lanes lie along another axis, so they all have the same taps.
//
// Under SLIDING_LINES a chunk is a line: a window's taps at one position along the outer axis. Each is gathered once,
// and merged into every output that is open. A band is the lines from one output's first to the next one's, and a round
// has AHEAD of those. Else a round is one chunk, of some taps along the inner axis.

#include "../engine/sweep.cl"

#define OUTER (REDUCED_RANK - 1)
#define LINES (UNROLL / AHEAD / CHUNK) // in a band
#define OPEN (SLIDING_LINES ? (SLIDING_LINES + LINES - 1) / LINES : 1)
#define taps_of(job, axis) (&(job)->geometry.reduced[axis])
#define outputs_of(job, axis) (&(job)->geometry.kept[(axis) + 1])

// A work-item's position.
typedef struct
{
    index_t digit[KEPT_RANK];  // of its first output
    span_t taps[REDUCED_RANK]; // that the input has
    index_t present, counted;  // in a window, but for the outer axis
    index_t outputs;
    index_t reach; // the input's lines up to the last that they need
} post_t;

// Those of the n-th output's taps along an axis that lie within some bounds.
INLINE void find_taps(const job_t *job, const windows_t *own, uint axis, index_t n, bool counted, span_t *taps)
{
    const frame_t *frame = &own->frame[axis];
    const index_t start = n * frame->stride, round_up = frame->dilation.value - 1;
    const index_t before = sub_sat(counted ? frame->counted_first : frame->first, start);
    const index_t until = sub_sat(counted ? frame->counted_end : frame->end, start);
    const bool dilates = !SLIDING_LINES || axis != OUTER;
    taps->first = dilates ? quotient_of(before + round_up, &frame->dilation) : before;
    const index_t end = dilates ? quotient_of(until + round_up, &frame->dilation) : until;
    taps->count = sub_sat(min(end, taps_of(job, axis)->length.value), taps->first);
}

INLINE index_t count_taps(const job_t *job, const windows_t *own, uint axis, index_t n, bool counted)
{
    span_t taps;
    find_taps(job, own, axis, n, counted, &taps);
    return taps.count;
}

INLINE void take_digit(const job_t *job, const windows_t *own, uint d, index_t *n, post_t *post, walker_t *walker)
{
    const axis_t *axis = &job->geometry.kept[d];
    const index_t outside = d + 1 == KEPT_RANK ? 0 : quotient_of(*n, &axis->length);
    const index_t each = d == OUTER + 1 ? own->run : d == LANE_AXIS && !SPREAD ? WIDTH : 1;
    post->digit[d] = (*n - outside * axis->length.value) * each;
    move(&walker->start, axis, post->digit[d], &walker->start);
    *n = outside;
}

INLINE void place_lane(const job_t *job, const windows_t *own, const post_t *post, uint i, walker_t *walker)
{
    const axis_t *axis = &job->geometry.kept[LANE_AXIS];
    const index_t distance = lane_position(0, axis->length.value, i);
    const bool inside = !PARTIAL_STEPS || i == 0 || post->digit[LANE_AXIS] + distance < own->lane_length;
    EACH_TOUCHED(operand, walker->lane[i].in[operand] = inside ? distance * stride_of(axis, operand) : 0);
    walker->lane_index[i] = is_touched(THIRD) ? walker->lane[i].in[THIRD] : 0;
    walker->lanes |= (uint)inside << i;
}

INLINE void frame_axis(const job_t *job, const windows_t *own, uint axis, post_t *post)
{
    find_taps(job, own, axis, post->digit[axis + 1], false, &post->taps[axis]);
    post->present *= post->taps[axis].count;
    post->counted *= count_taps(job, own, axis, post->digit[axis + 1], true);
}

INLINE void take_post(const job_t *job, const windows_t *own, index_t n, post_t *post, walker_t *walker)
{
    clear_place(&walker->start);
    walker->start.in[INPUT] = own->input_origin;
    walker->start.in[THIRD] = own->index_origin;
    REPEAT(d, KEPT_RANK, take_digit(job, own, d, &n, post, walker));
    walker->lanes = 0;
    REPEAT(i, WIDTH, place_lane(job, own, post, i, walker));
    check_alignment(job, 0, walker);
    post->present = post->counted = 1;
    REPEAT(axis, OUTER, frame_axis(job, own, axis, post));
    const frame_t *frame = &own->frame[OUTER];
    post->outputs = min(own->run, own->outer_length - post->digit[OUTER + 1]);
    const index_t end = (post->digit[OUTER + 1] + post->outputs - 1) * frame->stride + SLIDING_LINES;
    post->reach = sub_sat(min(end, frame->end), frame->first);
}

INLINE void open_output(const job_t *job, accumulator_t *open)
{
    clear_accumulator(open);
#if FLOORED
    chunk_t chunk;
    UNROLLED (i, CHUNK)
        set_element(job, &chunk, i, job->scalars.parameter, 0, -1, i == 0);
    accumulate(open, &chunk, &job->scalars);
#endif
}

// The next output takes this one's place as it takes a line. Mesa would lose a copy, or keep it in memory; and a
// compiler sees that each gathers the same line.
INLINE void move_up(const job_t *job, const chunk_t *line, accumulator_t *open)
{
    clear_accumulator(open);
    accumulate(open, line, &job->scalars);
    merge_into(open, open + 1, &job->scalars);
}

// Of a round's b-th band.
INLINE void take_line(const job_t *job, const walker_t *walker, const round_t *round, uint b, uint line, uint i,
                      accumulator_t *open)
{
    chunk_t chunk;
    UNROLLED (tap, CHUNK)
    {
        const uint u = (b * LINES + line) * CHUNK + tap;
        take_lane(job, walker, round, u, i, !SECOND_TYPE || round->step[u].wanted, &chunk, tap);
    }
#if OPEN == 1
    accumulate(open, &chunk, &job->scalars);
#else
    if (line == 0)
    {
        REPEAT(n, OPEN - 1, move_up(job, &chunk, &open[n]));
        open_output(job, &open[OPEN - 1]);
        accumulate(&open[OPEN - 1], &chunk, &job->scalars);
        return;
    }
    accumulator_t alone;
    clear_accumulator(&alone);
    accumulate(&alone, &chunk, &job->scalars);
    REPEAT(n, OPEN, if ((OPEN - 1 - n) * LINES + line < SLIDING_LINES) merge_into(&open[n], &alone, &job->scalars));
#endif
}

INLINE void take_band(const job_t *job, const walker_t *walker, const round_t *round, uint b, accumulator_t *open)
{
    REPEAT(n, WIDTH * LINES, take_line(job, walker, round, b, n / WIDTH, n % WIDTH, &open[n % WIDTH * OPEN]));
}

#define has_tap(post, axis, tap) ((tap) - (post)->taps[axis].first < (post)->taps[axis].count)

// Stores the n-th output, which is the oldest that is open, and moves on to the next.
INLINE void store_oldest(job_t *job, const windows_t *own, const post_t *post, index_t n, const accumulator_t *open,
                         walker_t *walker)
{
    job->present = post->present * count_taps(job, own, OUTER, n, false);
    job->counted = max(post->counted * count_taps(job, own, OUTER, n, true), (index_t)1);
    STORE_LANES(job, walker, i, &open[i * OPEN]);
    move(&walker->start, outputs_of(job, OUTER), 1, &walker->start);
}

INLINE void open_all(const job_t *job, accumulator_t *open)
{
    REPEAT(n, OPEN, open_output(job, &open[n]));
}

#if SLIDING_LINES
// The u-th step of the round whose first band is the n-th output's, which starts at `start`.
INLINE void find_tap(const job_t *job, const windows_t *own, const post_t *post, const walker_t *walker, index_t n,
                     const place_t *start, uint u, step_t *step)
{
    const uint inner = u % CHUNK % INNER_TAPS, middle = u % CHUNK / INNER_TAPS, line = u / CHUNK % LINES,
               b = u / CHUNK / LINES;
    move(start, taps_of(job, 0), inner, &step->place);
    move(&step->place, taps_of(job, 1), middle, &step->place);
    move(&step->place, taps_of(job, OUTER), line, &step->place);
    move(&step->place, outputs_of(job, OUTER), b, &step->place);
    step->index = 0;
    step->lanes = walker->lanes;
    const frame_t *frame = &own->frame[OUTER];
    step->wanted = has_tap(post, 0, inner) & (OUTER == 1 | has_tap(post, 1, middle)) &
                   ((n + b) * frame->stride + line - frame->first < post->reach);
}

// The n-th output's band is the last that an earlier output needs.
INLINE void close_band(job_t *job, const windows_t *own, const post_t *post, index_t n, accumulator_t *open,
                       walker_t *walker)
{
    if (n - (OPEN - 1) - post->digit[OUTER + 1] < post->outputs)
        store_oldest(job, own, post, n - (OPEN - 1), open, walker);
    if (OPEN == 1)
        REPEAT(i, WIDTH, open_output(job, &open[i]));
}

INLINE void pool(job_t *job, const windows_t *own, post_t *post, walker_t *walker, accumulator_t *open)
{
    place_t start;
    move(&walker->start, outputs_of(job, OUTER), 0, &start);
    const index_t first = post->digit[OUTER + 1];
    ROLLED
    for (index_t n = first; n < first + post->outputs + OPEN - 1; n += AHEAD)
    {
        round_t round;
        REPEAT(u, UNROLL, find_tap(job, own, post, walker, n, &start, u, &round.step[u]));
        load_operand(job, walker, round.step, INPUT, round.input);
        REPEAT(b, AHEAD, (take_band(job, walker, &round, b, open), close_band(job, own, post, n + b, open, walker)));
        move(&start, outputs_of(job, OUTER), AHEAD, &start);
    }
}
#else
INLINE void find_tap(const job_t *job, const post_t *post, const walker_t *walker, const place_t *line, index_t tap,
                     step_t *step)
{
    move(line, taps_of(job, 0), tap, &step->place);
    step->index = is_touched(THIRD) ? step->place.in[THIRD] : 0;
    step->lanes = walker->lanes;
    step->wanted = has_tap(post, 0, tap);
}

#define EACH_TAP(tap, axis, step)                                                                                      \
    ROLLED                                                                                                             \
    for (index_t tap = post->taps[axis].first; has_tap(post, axis, tap); tap += (step))

INLINE void take_taps(const job_t *job, const post_t *post, const walker_t *walker, const place_t *line,
                      accumulator_t *open)
{
    EACH_TAP (tap, 0, CHUNK)
    {
        round_t round;
        REPEAT(u, UNROLL, find_tap(job, post, walker, line, tap + u, &round.step[u]));
        load_operand(job, walker, round.step, INPUT, round.input);
        take_band(job, walker, &round, 0, open);
    }
}

INLINE void pool(job_t *job, const windows_t *own, post_t *post, walker_t *walker, accumulator_t *open)
{
    ROLLED
    for (index_t n = post->digit[OUTER + 1], end = n + post->outputs; n < end; ++n)
    {
        find_taps(job, own, OUTER, n, false, &post->taps[OUTER]);
        EACH_TAP (outer, OUTER, 1)
#if OUTER == 2
            EACH_TAP (middle, 1, 1)
#endif
            {
                place_t line;
                move(&walker->start, taps_of(job, OUTER), outer, &line);
#if OUTER == 2
                move(&line, taps_of(job, 1), middle, &line);
#endif
                take_taps(job, post, walker, &line, open);
            }
        store_oldest(job, own, post, n, open, walker);
        REPEAT(i, WIDTH, open_output(job, &open[i]));
    }
}
#endif

INLINE void traverse(job_t *job, const windows_t *own)
{
    const index_t item = group_number() * get_local_size(0) + get_local_id(0);
    if (item >= own->items)
        return;
    post_t post;
    walker_t walker;
    take_post(job, own, item, &post, &walker);
    accumulator_t open[WIDTH * OPEN]; // for each lane, oldest first
    REPEAT(n, WIDTH, open_all(job, &open[n * OPEN]));
    pool(job, own, &post, &walker, open);
}
