// The steps and rounds of the traversals that load vectors straight from the tensors.

#include "vectors.cl"

// The steps that a work-item has in flight together.
typedef struct
{
    step_t step[UNROLL];
    vector_t input[UNROLL], partner[UNROLL];
} round_t;

// Gives a member of a team its steps, of the first `steps`.
INLINE void join_team(const job_t *job, uint member, uint team, index_t steps, walker_t *walker)
{
    walker->team = team;
    walker->first = part_start(job) + member;
    walker->end = part_end(job, steps);
}

#define round_length(walker) (UNROLL * (walker)->team)

// The operand on whose boundaries the steps of a run start. Loads that are off them cost far less than stores.
#define LEADER (INPUT_ACCESS == ALIGNED ? INPUT : OUTPUT)

// The elements of a run before its first step: fewer than WIDTH, which the run has at least.
INLINE uint head_of(const job_t *job, const place_t *run)
{
    const uint bytes = WIDTH * size_of(LEADER);
    return HAS_EDGES ? (bytes - misalignment(job, LEADER, run->in[LEADER], bytes)) % bytes / size_of(LEADER) : 0;
}

// Moves along a run. Knowing a stride of 1, the compiler sees that all steps of a row are aligned alike.
INLINE void move_in_run(const job_t *job, index_t distance, place_t *place)
{
    EACH_TOUCHED(operand, place->in[operand] += HAS_EDGES && access_of(operand) >= ADJACENT
                                                    ? distance
                                                    : distance * stride_of(run_of(job), operand));
}

// The u-th step of the round that starts at step `first`, which is before the end.
INLINE void find_step(const job_t *job, const walker_t *walker, index_t first, uint u, step_t *step)
{
    const index_t n = first + u * walker->team;
    const index_t next = PAIRS_STEPS ? n + walker->turned : n;
    const index_t taken = next - (PAIRS_STEPS && next >= walker->end ? walker->end - part_start(job) : 0);
    const index_t run = which_run(taken, &walker->run_steps), in_run = within_run(taken, &walker->run_steps);
    find_element(job, &walker->start, run, 0, &step->place);
    const index_t element = head_of(job, &step->place) + in_run * walker->step_length;
    move_in_run(job, element, &step->place);
    step->index = index_of(job, run, element);
    step->lanes = RAGGED && in_run + 1 == walker->run_steps.value ? walker->last_lanes : walker->lanes;
    // After a long head, a run has one step fewer than others.
    const bool in_its_run = !HAS_EDGES || REDUCED_RANK == 1 || element + WIDTH <= run_of(job)->length.value;
    // Told that a loop's first step is sure, NVIDIA's compiler waits for its load before it starts the others.
    const bool sure = u < SURE_STEPS || (u == 0 && RECOMPUTES);
    step->wanted = (sure || n < walker->end) && in_its_run;
}

// Under ENDS_EARLY, the lanes of a step that count are those before this one.
#define present_lanes(walker, step) ((step)->wanted ? (walker)->present - (step)->index : 0)

// A window's missing taps have the host's `parameter`, which changes no result, so that its lanes need no tests.
INLINE void blank_vector(const job_t *job, vector_t *vector)
{
    UNROLLED (w, VECTOR_WORDS)
        vector->word[w] = POOLS ? job->scalars.parameter >> (size_of(INPUT) == 8 ? w % 2 * 32 : 0) : 0;
}

// One branch serves the whole round, so that no load waits for another.
INLINE void load_operand(const job_t *job, const walker_t *walker, const step_t *steps, uint operand, vector_t *vectors)
{
    bool whole = true;
    REPEAT(u, UNROLL, blank_vector(job, &vectors[u]));
    REPEAT(u, UNROLL, whole = (moves_whole(job, walker, &steps[u], operand) || !steps[u].wanted) && whole);
    if (whole)
        REPEAT(u, UNROLL, if (steps[u].wanted) load_whole(job, walker, &steps[u], operand, &vectors[u]));
    else if (!HAS_EDGES || access_of(operand) == REALIGNED)
        REPEAT(u, UNROLL, if (steps[u].wanted) load_one_by_one(job, &steps[u], operand, &vectors[u]));
    // After the branches join, or the compiler would cut the first vectors before it asks for the last.
    if (access_of(operand) == REALIGNED)
        REPEAT(u, UNROLL,
               realign(&vectors[u], operand, whole ? past_piece(job, operand, steps[u].place.in[operand]) : 0));
}

INLINE void load_crossed_partner(const job_t *job, const step_t *step, vector_t *vector)
{
    clear_vector(vector);
    if (step->wanted)
        set_lane(vector, PARTNER, 0, load_partner(job, &step->place));
}

INLINE void load_round(const job_t *job, const walker_t *walker, index_t first, bool again, round_t *round)
{
    REPEAT(u, UNROLL, find_step(job, walker, first, u, &round->step[u]));
    UNROLLED (u, REREADS ? UNROLL : 0)
        round->step[u].again = again;
    load_operand(job, walker, round->step, INPUT, round->input);
    if (COMPLEX_PRODUCT) // whose vectors have one lane
        REPEAT(u, UNROLL, load_crossed_partner(job, &round->step[u], &round->partner[u]));
    else if (is_touched(PARTNER))
        load_operand(job, walker, round->step, PARTNER, round->partner);
}

// Makes a lane of a round's u-th step the chunk's i-th element.
INLINE void take_lane(const job_t *job, const walker_t *walker, const round_t *round, uint u, uint lane, bool present,
                      chunk_t *chunk, uint i)
{
    set_element(job, chunk, i, input_lane(job, &round->input[u], lane), lane_of(&round->partner[u], PARTNER, lane),
                round->step[u].index + walker->lane_index[lane], present);
}
