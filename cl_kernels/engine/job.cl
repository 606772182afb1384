// What every traversal is given, and how it gets from the number of an output or of an element to a place.

#include "accumulator.cl"

// A byte for each operand. Choosing by branches would multiply the code that Mesa inlines before it knows the operand.
#define IN_BYTE(operand, property) (ulong)(operand##_##property) << 8 * operand
#define ALL_OPERANDS(property)                                                                                         \
    (IN_BYTE(INPUT, property) | IN_BYTE(OUTPUT, property) | IN_BYTE(PARTNER, property) | IN_BYTE(SCALE, property) |    \
     IN_BYTE(BIAS, property) | IN_BYTE(SUM, property) | IN_BYTE(PLACES, property))
#define OF_OPERAND(operand, property) ((uint)(ALL_OPERANDS(property) >> 8 * (operand)) & 0xff)
#define type_of(operand) OF_OPERAND(operand, TYPE)
#define size_of(operand) SIZE_OF(type_of(operand))
#define access_of(operand) OF_OPERAND(operand, ACCESS)
#define is_touched(operand) (access_of(operand) != UNTOUCHED)
#define is_steady(operand) ((operand) == SCALE ? SCALE_STEADY : (operand) == BIAS && BIAS_STEADY)

// The arguments have slots only for the operands that the launch touches.
#define takes_slot(other, operand) ((other) < (operand) && other##_ACCESS != UNTOUCHED)
#define slot_of(operand)                                                                                               \
    (takes_slot(INPUT, operand) + takes_slot(OUTPUT, operand) + takes_slot(PARTNER, operand) +                         \
     takes_slot(SCALE, operand) + takes_slot(BIAS, operand) + takes_slot(SUM, operand) + takes_slot(PLACES, operand))
#define SLOTS slot_of(OPERANDS)

typedef struct
{
    divisor_t length;
    index_t stride[SLOTS + !SLOTS]; // in elements; a negative one wraps
} axis_t;

// The axes are innermost first. Outputs are numbered through the kept ones, and elements through the reduced ones.
typedef struct
{
    work_t work;
    axis_t reduced[REDUCED_RANK], kept[KEPT_RANK];
} geometry_t;

typedef struct
{
    global uchar *base[OPERANDS];    // a tensor's first element is `offset` bytes past its `base`
    uint offset[OPERANDS];           // 0 unless SHORT_OFFSETS
    global accumulator_t *workspace; // parts x outputs
    local uchar *scratch;
    scalars_t scalars;
    geometry_t geometry;
} job_t;

#define run_of(job) (&(job)->geometry.reduced[0])
#define line_of(job) (&(job)->geometry.kept[0])
#define work_of(job) (&(job)->geometry.work)

// A launch has a group for each part of each share of the outputs.
#define group_number() ((index_t)get_group_id(PARTS_FIRST))
#define part_number() ((index_t)get_group_id(1 - PARTS_FIRST))
#define part_start(job) (part_number() * work_of(job)->part_steps)
#define part_end(job, steps) min(part_start(job) + work_of(job)->part_steps, steps)

// The same value, which the compiler no longer knows to be that. Mesa's would keep in registers all that it has worked
// out from it before.
#define afresh(job, value) (RECOMPUTES ? (value) | (job)->scalars.zero : (value))

INLINE index_t quotient_of(index_t n, const divisor_t *divisor)
{
    return (mul_hi(n, divisor->multiplier) + n) >> divisor->shift;
}

INLINE index_t remainder_of(index_t n, const divisor_t *divisor)
{
    return n - quotient_of(n, divisor) * divisor->value;
}

// The run that an output's n-th step or element is in, and how far into it that is.
#define which_run(n, in_each) (REDUCED_RANK > 1 ? quotient_of(n, in_each) : 0)
#define within_run(n, in_each) (REDUCED_RANK > 1 ? remainder_of(n, in_each) : (n))

#define stride_of(axis, operand) (is_touched(operand) ? (axis)->stride[slot_of(operand)] : 0)

// A position in each tensor: the elements from its first.
typedef struct
{
    index_t in[OPERANDS];
} place_t;

#define EACH_TOUCHED(operand, statement) REPEAT(operand, OPERANDS, if (is_touched(operand)) statement)

INLINE void clear_place(place_t *place)
{
    EACH_TOUCHED(operand, place->in[operand] = 0);
}

// `to` may be `from`.
INLINE void move(const place_t *from, const axis_t *axis, index_t distance, place_t *to)
{
    EACH_TOUCHED(operand, to->in[operand] = from->in[operand] + distance * axis->stride[slot_of(operand)]);
}

// Moves along an axis by its share of the number n, and leaves in n what is for the axes outside it.
INLINE void move_by_digit(place_t *place, const axis_t *axis, bool outermost, index_t *n)
{
    const index_t outside = outermost ? 0 : quotient_of(*n, &axis->length);
    move(place, axis, *n - outside * axis->length.value, place);
    *n = outside;
}

// The start of the n-th position of the kept axes from `first_axis` on.
INLINE void find_outer(const job_t *job, uint first_axis, index_t n, place_t *place)
{
#if PLACES_ACCESS
    global const ulong *places = (global const ulong *)(job->base[PLACES] + job->offset[PLACES]) + 2 * (size_t)n;
    clear_place(place);
    place->in[INPUT] = places[0];
    place->in[OUTPUT] = places[1];
#else
    clear_place(place);
    place->in[PARTNER] = work_of(job)->partner_origin;
    REPEAT(d, KEPT_RANK, if (d >= first_axis) move_by_digit(place, &job->geometry.kept[d], d + 1 == KEPT_RANK, &n));
#endif
}

INLINE void find_output(const job_t *job, index_t n, place_t *place)
{
    find_outer(job, 0, n, place);
}

// From the place of an output to an element in one of its runs.
INLINE void find_element(const job_t *job, const place_t *output, index_t run, index_t element, place_t *place)
{
    move(output, run_of(job), element, place);
    REPEAT(d, REDUCED_RANK - 1, move_by_digit(place, &job->geometry.reduced[d + 1], d + 2 == REDUCED_RANK, &run));
}

#define index_of(job, run, element) (run_of(job)->length.value * (run) + (element))
