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

// Elements from the first of each tensor.
typedef struct
{
    index_t in[OPERANDS];
} place_t;

INLINE place_t moved(place_t place, const dimension_t *dimension, index_t distance)
{
    UNROLLED (operand, OPERANDS)
        place.in[operand] += distance * dimension->stride[operand];
    return place;
}

// Moves to the n-th position of outer[first] to outer[end - 1]. Constant subscripts keep the geometry out of memory.
INLINE place_t moved_outside(place_t place, const geometry_t *geometry, uint first, uint end, index_t n)
{
    UNROLLED (d, MAX_OUTER_RANK)
    {
        if (d < first)
            continue;
        if (d + 1 >= end)
            return moved(place, &geometry->outer[d], n);
        const division_t position = divide(n, geometry->outer[d].length);
        place = moved(place, &geometry->outer[d], position.remainder);
        n = position.quotient;
    }
    return place;
}

INLINE place_t outer_place(const geometry_t *geometry, index_t n)
{
    const place_t origin = {{0}};
    return moved_outside(origin, geometry, RUN_RANK, geometry->outer_rank, n);
}

// One load's worth of an output's elements.
typedef struct
{
    place_t run_start;
    index_t run_index; // the index of the run's first element
    index_t along;     // steps into the run
} step_t;

INLINE step_t find_step(const geometry_t *geometry, place_t start, index_t n)
{
    step_t step = {start, 0, n};
#if RUN_RANK > 0
    const division_t position = divide(n, geometry->run_steps);
    step.run_start = moved_outside(start, geometry, 0, RUN_RANK, position.quotient);
    step.run_index = position.quotient * geometry->run.length.value;
    step.along = position.remainder;
#endif
    return step;
}

// A split gives each group along the second dimension a part of the steps.
INLINE index_t part_begin(const geometry_t *geometry)
{
    return (index_t)get_group_id(1) * geometry->part_steps;
}

INLINE index_t part_end(const geometry_t *geometry)
{
    return min(part_begin(geometry) + geometry->part_steps, geometry->steps);
}

// The slabs of a NARROW or TILE group.
typedef struct
{
    place_t place;
    index_t first_output;
    uint count;
} slabs_t;

INLINE slabs_t group_slabs(const geometry_t *geometry)
{
    const division_t group = divide(get_group_id(0), geometry->pieces);
    const index_t first = group.remainder * geometry->group_slabs;
    const slabs_t slabs = {moved(outer_place(geometry, group.quotient), &geometry->slabs, first),
                           (group.quotient * geometry->slabs.length.value + first) * geometry->line.length.value,
                           min(geometry->group_slabs, geometry->slabs.length.value - first)};
    return slabs;
}

INLINE place_t slab_place(const geometry_t *geometry, const slabs_t *slabs, index_t slab, index_t column)
{
    return moved(moved(slabs->place, &geometry->slabs, slab), &geometry->line, column);
}
