// A work-item's share of a staged tile: how it gathers it, and how it rewrites it.
//
// DEEP       a tile holds several runs of an output, and each is a share
// CROSSWISE  it holds many short ones, and a share has one element of each. The indices are then out of order
// ADJACENT   a share's elements are neighbours
// TAIL       if each work-item takes whole runs, the elements after a run's last full chunk

// Elements of one output that lie along one dimension. A member of a team takes every team-th of them.
typedef struct
{
    place_t place;
    range_t elements;
    uint member, team;
} share_t;

#ifdef CROSSWISE
#define ALONG outer[0]
#else
#define ALONG run
#endif

// A team shares out a tile's runs if it takes several in turn, RUN_TEAM members to a run; else each share's elements.
#if defined(CROSSWISE)
#define EACH_SHARE(n, step, member, team) ROLLED (n, job->geometry->run.length.value)
#elif defined(DEEP)
#define EACH_SHARE(n, step, member, team)                                                                              \
    _Pragma("unroll 1") for (uint n = (member) / RUN_TEAM * job->geometry->run.length.value;                           \
                             n < (step)->elements.count; n += (team) / RUN_TEAM * job->geometry->run.length.value)
#else
#define EACH_SHARE(n, step, member, team) for (uint n = 0; n < 1; ++n)
#endif

INLINE share_t find_share(const job_t *job, const step_t *step, place_t output, uint n, uint member, uint team)
{
#if defined(CROSSWISE)
    const range_t runs = {0, divide(step->elements.count, job->geometry->run.length).quotient};
    const share_t share = {moved(moved_by(output, step->offset), &job->geometry->run, n), runs, member, team};
#elif defined(DEEP)
    const range_t run = {step->elements.first + n, job->geometry->run.length.value};
    const share_t share = {moved_by(output, element_offset(job->geometry, run.first)), run, member % RUN_TEAM,
                           RUN_TEAM};
#else
    const share_t share = {moved_by(output, step->offset), step->elements, member, team};
#endif
    return share;
}

// A team takes adjacent elements in chunks, and others in turn.
#define apart(share) (ADJACENT ? 1 : (share)->team)
#define first_chunk(share) (ADJACENT ? (share)->member * CHUNK : (share)->member)
#define is_whole_chunk(share, first) ((first) + (CHUNK - 1) * apart(share) < (share)->elements.count)

// A share may end in a shorter chunk. These say whether it does, and which of its elements are present.
#ifdef TAIL
#define has_last_chunk(share, first) (TAIL > 0)
#define last_chunk(share, first) ((1 << TAIL) - 1)
#else
#define has_last_chunk(share, first) ((first) < (share)->elements.count)
INLINE uint last_chunk(const share_t *share, uint first)
{
    uint present = 1;
    UNROLLED (i, CHUNK - 1)
        present |= (uint)(first + i * apart(share) < share->elements.count) << i;
    return present;
}
#endif

// Calls gather_chunk or rewrite_chunk for each of a work-item's chunks. OpenCL C has no pointers to functions.
#define VISIT_CHUNKS(visit, step, output, member, team, state)                                                         \
    EACH_SHARE (start, step, member, team)                                                                             \
    {                                                                                                                  \
        const share_t share = find_share(job, step, output, start, member, team);                                      \
        uint n = first_chunk(&share);                                                                                  \
        _Pragma("unroll 1") for (; is_whole_chunk(&share, n); n += CHUNK * share.team)                                 \
            visit(job, &(step)->tile, &share, n, FIRST_BITS(CHUNK), state);                                            \
        if (has_last_chunk(&share, n))                                                                                 \
            visit(job, &(step)->tile, &share, n, last_chunk(&share, n), state);                                        \
    }

INLINE place_t element_place(const job_t *job, const share_t *share, uint n)
{
    place_t place = moved(share->place, &job->geometry->ALONG, n);
    UNROLLED (operand, OPERANDS)
        if (access_of(operand) == BROADCAST) // so that a chunk loads it once
            place.in[operand] = share->place.in[operand];
    return place;
}

INLINE local stored_t *stored_at(const job_t *job, const tile_t *tile, const share_t *share, uint first, uint i)
{
    const uint stride = ADJACENT ? 1 : job->geometry->ALONG.stride[INPUT];
    return IN_TILE(stored_t, tile, byte_of(tile, share->place.in[INPUT] + first * stride), i * apart(share) * stride);
}

INLINE void load_chunk(const job_t *job, const tile_t *tile, const share_t *share, uint first, uint present,
                       chunk_t *chunk)
{
    const bool by_words = ADJACENT & !REWRITES & (sizeof(stored_t) == 1); // a neighbour may be rewriting a word's rest
    const uint2 bytes = by_words ? eight_bytes(tile, byte_of(tile, share->place.in[INPUT] + first)) : 0;
    UNROLLED (i, CHUNK)
    {
        const uint held = present >> i & 1 ? i : 0, n = first + held * apart(share);
        const long bits = by_words ? input_byte(i < 4 ? bytes.x : bytes.y, i % 4)
                                   : widened(*stored_at(job, tile, share, first, held));
        chunk->element[i] =
            decode(job, bits, load_at(job, PARTNER, element_place(job, share, n)), share->elements.first + n);
    }
}

INLINE void gather_chunk(const job_t *job, const tile_t *tile, const share_t *share, uint first, uint present,
                         accumulator_t *accumulator)
{
    chunk_t chunk;
    load_chunk(job, tile, share, first, present, &chunk);
    accumulate(accumulator, &chunk, present, job->scalars);
}

INLINE void gather_step(const job_t *job, const step_t *step, place_t output, uint member, uint team,
                        accumulator_t *accumulator)
{
    VISIT_CHUNKS(gather_chunk, step, output, member, team, accumulator)
}

#if REWRITES
// The results are stored last, or each load from the tile would wait for the store before it.
INLINE void rewrite_chunk(const job_t *job, const tile_t *tile, const share_t *share, uint first, uint present,
                          const summary_t *summary)
{
    chunk_t chunk;
    load_chunk(job, tile, share, first, present, &chunk);
    chunk.present = present;
    ulong results[CHUNK];
    EACH_PRESENT (i, &chunk)
        results[i] = rewritten_at(job, summary, chunk.element[i], element_place(job, share, first + i * apart(share)));
    EACH_PRESENT (i, &chunk)
    {
        if (OUTPUT_ACCESS == SCATTERED)
            store_at(job, OUTPUT, element_place(job, share, first + i * apart(share)), results[i]);
        else
            *stored_at(job, tile, share, first, i) = results[i];
    }
}

INLINE void rewrite_step(const job_t *job, const step_t *step, place_t output, uint member, uint team,
                         const summary_t *summary)
{
    VISIT_CHUNKS(rewrite_chunk, step, output, member, team, summary)
}
#endif
