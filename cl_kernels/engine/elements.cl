// Single elements of the tensors.

#include "job.cl"

#define short_offset(job, operand, position) ((job)->offset[operand] + (uint)(position)*size_of(operand))

// Without SHORT_OFFSETS, a distance in bytes would be added to the tensor's offset first, for each address anew.
#define address(job, operand, position)                                                                                \
    (SHORT_OFFSETS           ? (job)->base[operand] + short_offset(job, operand, position)                             \
     : size_of(operand) == 2 ? (global uchar *)((global ushort *)(job)->base[operand] + (index_t)(position))           \
     : size_of(operand) == 4 ? (global uchar *)((global uint *)(job)->base[operand] + (index_t)(position))             \
                             : (job)->base[operand] + (size_t)(index_t)(position)*size_of(operand))

// The bytes by which an element lies past a multiple of `bytes`.
#define misalignment(job, operand, position, bytes)                                                                    \
    (((uint)(size_t)(job)->base[operand] + short_offset(job, operand, position)) % (bytes))

// For an operand that is not touched, these give 0 and do nothing.
#define load_at(job, operand, place)                                                                                   \
    (is_touched(operand) ? load_bits(size_of(operand), address(job, operand, (place)->in[operand])) : 0)
#define store_at(job, operand, place, bits)                                                                            \
    (is_touched(operand) ? store_bits(size_of(operand), address(job, operand, (place)->in[operand]), bits) : (void)0)

// An exact operation may take codes with their zero point left in. It then defines ZEROS_IN_RESULT(count): how many
// times the engine is to take that out of its result.
#if TAKES_CODES
#define added_to_input(job) as_int(WHOLE_ORIGIN)
#elif INPUT_TYPE & QUANTIZED && !(WHOLE_VALUES && defined(ZEROS_IN_RESULT))
#define added_to_input(job) (-(job)->scalars.input_zero)
#else
#define added_to_input(job) 0
#endif

// An input element's bits as value_of() takes them: an integer's with its sign, and a code's with that added.
#define widened(job, bits) (whole_from(INPUT_TYPE, bits) + added_to_input(job))

// Only rows and loops leave out the end of a run, which is then an output's only one.
#define ENDS_EARLY (CAUSAL || LENGTHS_TYPE && IS_LAYER)

// The elements of the n-th output's run that count.
INLINE index_t present_length(const job_t *job, index_t n, const place_t *output)
{
    index_t length = run_of(job)->length.value;
#if CAUSAL
    const causal_t *causal = &job->geometry.causal;
    length =
        sub_sat(length + 1 + remainder_of(quotient_of(n, &causal->inside), &causal->queries), causal->queries.value);
#endif
    return LENGTHS_TYPE && IS_LAYER ? min(length, (index_t)max((int)load_at(job, LENGTHS, output), 0)) : length;
}

INLINE ulong load_partner(const job_t *job, const place_t *place)
{
#if COMPLEX_PRODUCT
    // Channel c of a product takes channel j of the input times channel c ^ j of the partner. Its sign turns for the
    // two imaginary parts or, if the input is conjugated, for the input's imaginary part times the partner's real one.
    // The partner's place has c + j, so that the channels of dense vectors run on.
    const uint j = place->in[INPUT] % 2, c = (place->in[PARTNER] ^ j) % 2, size = size_of(PARTNER);
    const ulong bits = load_bits(size, address(job, PARTNER, place->in[PARTNER] - 2 * (j & c)));
    return bits ^ (ulong)(j && c == CONJUGATES) << (8 * size - 1);
#else
    return load_at(job, PARTNER, place);
#endif
}

// An operation that defines IN_STEPS applies the scale of codes itself.
INLINE value_t value_of(const job_t *job, long input, ulong partner)
{
#if INPUT_TYPE == BOOL
    return (int)input != 0;
#elif WHOLE_VALUES
    return input;
#elif TAKES_CODES
    return as_float((int)input);
#elif INPUT_TYPE & QUANTIZED && !defined(IN_STEPS)
    return (int)input * job->scalars.input_scale;
#elif INPUT_TYPE & QUANTIZED || INPUT_TYPE == U8 || INPUT_TYPE == S8
    return (int)input;
#elif ADDS_PARTNER
    return real_from(INPUT_TYPE, input) + real_from(PARTNER_TYPE, partner);
#else
    return real_from(INPUT_TYPE, input);
#endif
}

#define partner_of(bits) (PARTNER_TYPE && !ADDS_PARTNER ? (value_t)real_from(PARTNER_TYPE, bits) : 0)

INLINE void set_element(const job_t *job, chunk_t *chunk, uint i, long input, ulong partner, index_t index,
                        bool present)
{
    chunk->value[i] = value_of(job, input, partner);
    chunk->partner[i] = partner_of(partner);
    chunk->index[i] = index;
    chunk->present[i] = present;
}

INLINE void load_element(const job_t *job, chunk_t *chunk, uint i, const place_t *place, index_t index, bool present)
{
    set_element(job, chunk, i, widened(job, load_at(job, INPUT, place)), load_partner(job, place), index, present);
}
