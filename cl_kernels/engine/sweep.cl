// A sweep is a walk in which each lane stays on an output of its own, and has an accumulator of its own.

#include "team.cl"
#include "walk.cl"
#if REWRITES
#include "rewrite.cl"
#endif

// Where the i-th lane of a work-item lies, among `count` work-items that cover WIDTH * count neighbours.
// Lanes that are loaded one by one are spread, so that it is the work-items that lie side by side.
#define SPREAD (INPUT_ACCESS == SCATTERED)
#define lane_position(work_item, count, i) (SPREAD ? (work_item) + (i) * (count) : WIDTH * (work_item) + (i))

// Notes which operands are aligned as planned, at a step that is this many elements along the run.
INLINE void check_alignment(const job_t *job, index_t element, walker_t *walker)
{
    place_t place;
    move(&walker->start, run_of(job), element, &place);
    EACH_TOUCHED(operand, walker->aligned[operand] = past_piece(job, operand, place.in[operand]) == 0);
}

// What a work-item carries from its gather to its finish.
typedef struct
{
    accumulator_t accumulator[WIDTH];
    round_t round;
    index_t last;       // the step at which that round starts
    uint column[WIDTH]; // see seat_lane()
} sweep_t;

// Lanes that have no output gather what they will, and deliver nothing.
INLINE void gather_lane(const job_t *job, const walker_t *walker, sweep_t *sweep, uint i, bool full)
{
    const round_t *round = &sweep->round;
    chunk_t chunk;
    UNROLLED (u, UNROLL)
    {
        const bool present = round->step[u].wanted && (!RAGGED || has_lane(&round->step[u], i));
        take_lane(job, walker, round, u, i, full || present, &chunk, u);
    }
    accumulate(&sweep->accumulator[i], &chunk, &job->scalars);
}

INLINE void gather_sweep(const job_t *job, const walker_t *walker, sweep_t *sweep)
{
    REPEAT(i, WIDTH, clear_accumulator(&sweep->accumulator[i]));
    sweep->last = walker->first;
    for (index_t n = walker->first; GATHERS && n < walker->end; n += round_length(walker))
    {
        sweep->last = n;
        load_round(job, walker, n, false, &sweep->round);
        bool full = true;
        UNROLLED (u, UNROLL)
            full = full && sweep->round.step[u].wanted && sweep->round.step[u].lanes == walker->lanes;
        if (FULL_ROUNDS && full)
            REPEAT(i, WIDTH, gather_lane(job, walker, sweep, i, true));
        else
            REPEAT(i, WIDTH, gather_lane(job, walker, sweep, i, false));
        if (SURE_STEPS > 0)
            break;
    }
}

#define NO_SEAT UINT_MAX
#define is_seated(sweep, i) ((sweep)->column[i] != NO_SEAT)
#define column_or_first(sweep, i) (is_seated(sweep, i) ? (sweep)->column[i] : 0)

// After the gather, which needs the registers, the traversal gives each lane its seat in the group's table. The column
// says what output the lane has, even if no team needs the table's memory.
INLINE void seat_lane(const table_t *table, uint i, bool has_output, uint row, uint column, sweep_t *sweep)
{
    sweep->column[i] = has_output ? column : NO_SEAT;
    if (TEAMED && has_output)
        *entry_of(table, row, column) = sweep->accumulator[i];
}

#if REWRITES
#define summary_in_table(table, column) (*(local any_summary_t *)entry_of(table, 0, column))

INLINE void find_summaries(const job_t *job, const table_t *table, const sweep_t *sweep, summary_t *summaries)
{
#if TEAMED
    EACH_COLUMN (column, table)
    {
        const accumulator_t whole = *entry_of(table, 0, column);
        summary_t summary;
        summarize(job, &whole, table->first_output + column, true, &summary);
        summary_in_table(table, column) = summary;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    REPEAT(i, WIDTH, summaries[i] = summary_in_table(table, column_or_first(sweep, i)));
#else
    REPEAT(i, WIDTH,
           find_summary(job, &sweep->accumulator[i], table->first_output + column_or_first(sweep, i),
                        is_seated(sweep, i), &summaries[i]));
#endif
}
#elif !TEAMED && !HAS_WORKSPACE
// A work-item that has whole outputs stores them as one vector. The i-th lane's are in `accumulator`.
#define STORE_LANES(job, walker, i, accumulator)                                                                       \
    do                                                                                                                 \
    {                                                                                                                  \
        step_t step;                                                                                                   \
        step.lanes = (walker)->lanes;                                                                                  \
        EACH_TOUCHED(operand, step.place.in[operand] = (walker)->start.in[operand]);                                   \
        vector_t sources, results;                                                                                     \
        if (is_touched(BIAS))                                                                                          \
            load_vector(job, walker, &step, BIAS, &sources);                                                           \
        clear_vector(&results);                                                                                        \
        REPEAT(i, WIDTH, set_lane(&results, OUTPUT, i, finished(job, accumulator, lane_of(&sources, BIAS, i))));       \
        store_vector(job, walker, &step, OUTPUT, &results);                                                            \
        clear_vector(&results);                                                                                        \
        REPEAT(i, SECOND_TYPE ? WIDTH : 0, set_lane(&results, SECOND, i, second_finished(job, accumulator)));          \
        if (SECOND_TYPE)                                                                                               \
            store_vector(job, walker, &step, SECOND, &results);                                                        \
    } while (0)
#endif

INLINE void finish_sweep(const job_t *job, const walker_t *walker, const table_t *table, sweep_t *sweep)
{
    if (TEAMED)
        merge_rows(job, table);
#if REWRITES
    summary_t summaries[WIDTH];
    find_summaries(job, table, sweep, summaries);
    rewrite_walk(job, walker, &sweep->round, sweep->last, summaries, false);
#elif TEAMED
    deliver_table(job, table);
#elif HAS_WORKSPACE
    REPEAT(i, WIDTH,
           if (is_seated(sweep, i)) deliver(job, &sweep->accumulator[i], table->first_output + sweep->column[i]));
#else
    if (is_seated(sweep, 0))
        STORE_LANES(job, walker, i, &sweep->accumulator[i]);
#endif
}
