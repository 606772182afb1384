// What every traversal is given, and how it gets from the number of an output or of an element to a place.

#include "accumulator.cl"

// The properties of the operands, four bits each, in constants. Choosing by branches or by long expressions would
// multiply the code that a compiler goes through before it knows the operand.
#define FOR_ALL_OPERANDS(each)                                                                                         \
    (each(INPUT) | each(OUTPUT) << 4 | each(PARTNER) << 8 | each(SCALE) << 12 | each(BIAS) << 16 |                     \
     each(SECOND) << 20 | each(LENGTHS) << 24 | each(THIRD) << 28)
#define OWN_SIZE(operand) SIZE_OF(operand##_TYPE)
#define OWN_ACCESS(operand) operand##_ACCESS
#define OWN_SLOT(operand) (operand##_ACCESS != 0)
enum
{
    SIZES = FOR_ALL_OPERANDS(OWN_SIZE),
    ACCESSES = FOR_ALL_OPERANDS(OWN_ACCESS),
    // The arguments have slots only for the operands that the launch touches. This product counts those before each.
    SLOT_NUMBERS = FOR_ALL_OPERANDS(OWN_SLOT) * 0x11111110u & 0x7fffffff
};
#define OF_OPERAND(operand, properties) ((uint)properties >> 4 * (operand)&15)
#define size_of(operand) OF_OPERAND(operand, SIZES)
#define access_of(operand) OF_OPERAND(operand, ACCESSES)
#define slot_of(operand) OF_OPERAND(operand, SLOT_NUMBERS)
#define is_touched(operand) (access_of(operand) != UNTOUCHED)
#define is_steady(operand) ((operand) == SCALE ? SCALE_STEADY : (operand) == BIAS && BIAS_STEADY)

typedef struct
{
    divisor_t length;
    index_t stride[SLOTS]; // in elements; a negative one wraps
} axis_t;

// The axes are innermost first. Outputs are numbered through the kept ones, and elements through the reduced ones.
typedef struct
{
    work_t work;
    axis_t reduced[REDUCED_RANK], kept[KEPT_RANK];
#if CAUSAL
    causal_t causal;
#endif
} geometry_t;

typedef struct
{
    global uchar *base[OPERANDS];    // a tensor's first element is `offset` bytes past its `base`
    uint offset[OPERANDS];           // 0 unless SHORT_OFFSETS
    global accumulator_t *workspace; // parts x outputs
    local uchar *scratch;
    index_t first_summary;    // under MERGES_FIRST, the output whose summary is first in the scratch
    index_t present, counted; // of the window that is being stored: its elements, and what a mean divides by
    scalars_t scalars;
    geometry_t geometry;
} job_t;

#define run_of(job) (&(job)->geometry.reduced[0])
#define line_of(job) (&(job)->geometry.kept[0])
#define work_of(job) (&(job)->geometry.work)

// A launch has a group for each part of each share of the outputs.
#define group_number() ((index_t)get_group_id(PARTS_FIRST))
#define part_number() ((index_t)get_group_id(1 - PARTS_FIRST))
#define part_count() ((index_t)get_num_groups(1 - PARTS_FIRST))
#define repeat_number()                                                                                                \
    (HAS_WORKSPACE ? (uint)(get_global_id(1) - get_group_id(1)) : 0) // of a launch that is made several times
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

// Exact below 2^20, and a few instructions on a GPU that has no mul_hi().
INLINE uint small_quotient(uint n, uint divisor)
{
    return (n + 0.5f) * (1.0f / divisor);
}

// The outputs of a group, which follow each other.
typedef struct
{
    index_t first, count;
} span_t;

// The run that an output's n-th step or element is in, and how far into it that is.
#define which_run(n, in_each) (REDUCED_RANK > 1 ? quotient_of(n, in_each) : 0)
#define within_run(n, in_each) (REDUCED_RANK > 1 ? remainder_of(n, in_each) : (n))

#define stride_of(axis, operand) (is_touched(operand) ? (axis)->stride[slot_of(operand)] : 0)

// A position in each tensor: the elements from its first.
typedef struct
{
    index_t in[OPERANDS];
} place_t;

#define EACH_TOUCHED(operand, statement)                                                                               \
    do                                                                                                                 \
    {                                                                                                                  \
        REPEAT_8(operand, 0, OPERANDS, if (is_touched(operand)) statement)                                             \
    } while (0)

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
#if LENGTHS_ACCESS && !IS_LAYER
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
