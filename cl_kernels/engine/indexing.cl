// From the number of an output or of a step to its place in each tensor.

typedef struct
{
    index_t quotient, remainder;
} division_t;

INLINE division_t divide(index_t n, divisor_t divisor)
{
    division_t result;
    result.quotient = sizeof(index_t) > 4 ? n / divisor.value : (mul_hi(n, divisor.multiplier) + n) >> divisor.shift;
    result.remainder = n - result.quotient * divisor.value;
    return result;
}

// A split gives each group a part of the steps. The launch's first dimension counts whichever lie side by side.
#define group_number() ((index_t)get_group_id(PARTS_FIRST))
#define part_number() ((index_t)get_group_id(1 - PARTS_FIRST))

// Elements from the first of each tensor.
typedef struct
{
    index_t in[OPERANDS];
} place_t;

INLINE place_t origin(void)
{
    const place_t place = {{0}};
    return place;
}

INLINE place_t moved(place_t place, const dimension_t *dimension, index_t distance)
{
    UNROLLED (operand, OPERANDS)
        place.in[operand] += distance * dimension->stride[operand];
    return place;
}

INLINE place_t moved_by(place_t place, place_t offset)
{
    UNROLLED (operand, OPERANDS)
        place.in[operand] += offset.in[operand];
    return place;
}

INLINE place_t offset_from(place_t from, place_t to)
{
    UNROLLED (operand, OPERANDS)
        to.in[operand] -= from.in[operand];
    return to;
}

// Moves to the n-th position of outer[first] to outer[end - 1]. Constant subscripts keep the geometry out of memory.
INLINE place_t moved_outside(place_t place, const geometry_t *geometry, uint first, uint end, index_t n)
{
    UNROLLED (d, MAX_OUTER_RANK)
        if (d >= first && d < end) // with no early exit, which would keep Mesa from unrolling it
        {
            const index_t outside = d + 1 < end ? divide(n, geometry->outer[d].length).quotient : 0;
            place = moved(place, &geometry->outer[d], n - outside * geometry->outer[d].length.value);
            n = outside;
        }
    return place;
}

INLINE place_t outer_place(const job_t *job, index_t n)
{
    place_t place = origin();
#ifdef LISTED
    // Rows that lie anywhere: the scale's slot holds each one's place in the input and in the output.
    global const ulong *places = (global const ulong *)job->first[SCALE] + 2 * (size_t)n;
    place.in[INPUT] = places[0];
    place.in[OUTPUT] = places[1];
    return place;
#else
    place.in[PARTNER] = job->geometry->partner_origin;
    // The usual ranks of the kept dimensions are constants.
    return moved_outside(place, job->geometry, RUN_RANK,
                         KEPT_RANK > 0 ? RUN_RANK + KEPT_RANK : job->geometry->outer_rank, n);
#endif
}

// One of an output's runs.
typedef struct
{
    place_t start;
    index_t first_index;
} run_t;

INLINE run_t find_run(const geometry_t *geometry, place_t start, index_t n)
{
    const run_t run = {RUN_RANK > 0 ? moved_outside(start, geometry, 0, RUN_RANK, n) : start,
                       n * geometry->run.length.value};
    return run;
}

// The run of an output's n-th step or element, and the steps or elements into it.
INLINE division_t among_runs(index_t n, divisor_t in_each)
{
    const division_t in_only_run = {0, n};
    return RUN_RANK > 0 ? divide(n, in_each) : in_only_run;
}
#define divide_steps(geometry, n) among_runs(n, (geometry)->run_steps)
