// Single elements of the tensors.

#define OF_OPERAND(operand, property)                                                                                  \
    ((operand) == INPUT     ? INPUT_##property                                                                         \
     : (operand) == OUTPUT  ? OUTPUT_##property                                                                        \
     : (operand) == PARTNER ? PARTNER_##property                                                                       \
     : (operand) == SCALE   ? SCALE_##property                                                                         \
     : (operand) == BIAS    ? BIAS_##property                                                                          \
                            : SUM_##property)
#define type_of(operand) OF_OPERAND(operand, TYPE)
#define access_of(operand) OF_OPERAND(operand, ACCESS)
#define size_of(operand) SIZE_OF(type_of(operand))
// Whether an operand is read or written for each element.
#define is_walked(operand) (access_of(operand) != STEADY)

// Counted in bytes, the distance would be added to the tensor's offset first, for each address anew.
INLINE global uchar *address(const job_t *job, uint operand, index_t position)
{
    global uchar *first = job->first[operand];
    const uint size = size_of(operand);
    return size == 2   ? (global uchar *)((global ushort *)first + position)
           : size == 4 ? (global uchar *)((global uint *)first + position)
                       : first + (size_t)position * size;
}

// The bytes by which an element lies past a 16-byte boundary.
INLINE uint misalignment(const job_t *job, uint operand, index_t position)
{
    return ((uint)(size_t)job->first[operand] + (uint)position * size_of(operand)) % 16;
}

// 0 for an operand that is not used.
INLINE ulong load_at(const job_t *job, uint operand, place_t place)
{
    return type_of(operand) ? load_bits(size_of(operand), address(job, operand, place.in[operand])) : 0;
}

INLINE void store_at(const job_t *job, uint operand, place_t place, ulong bits)
{
    if (type_of(operand))
        store_bits(size_of(operand), address(job, operand, place.in[operand]), bits);
}

#ifdef COMPLEX_PRODUCT
// Channel c of a complex product takes channel j of the input times channel c ^ j of the partner. Its sign turns for
// the two imaginary parts or, if the input is conjugated, for the input's imaginary part times the partner's real one.
INLINE ulong load_crossed_partner(const job_t *job, place_t place)
{
    const uint j = place.in[INPUT] % 2, c = place.in[PARTNER] % 2;
    place.in[PARTNER] ^= j;
    return load_at(job, PARTNER, place) ^ (ulong)(j && c == CONJUGATES) << (8 * size_of(PARTNER) - 1);
}
#endif

// An input element's bits as decode() takes them: an integer's with its sign.
#define widened(bits) whole_from(INPUT_TYPE, bits)

INLINE element_t decode(const job_t *job, long input, ulong partner, index_t index)
{
    element_t element = {0, 0, index};
    const scalars_t *scalars = job->scalars;
#if defined(INTEGER) && defined(ZEROS_IN_RESULT)
    element.value = input;
#elif defined(TAKES_CODES)
    element.value = (int)input;
#elif defined(INTEGER)
    element.value = (value_t)input - (INPUT_TYPE & QUANTIZED ? scalars->input_zero : 0);
#elif INPUT_TYPE & QUANTIZED
    element.value = ((int)input - scalars->input_zero) * scalars->input_scale;
#else
    element.value = real_from(INPUT_TYPE, input);
#endif
#if defined(ADDS_PARTNER)
    element.value += real_from(PARTNER_TYPE, partner);
#elif PARTNER_TYPE
    element.partner = real_from(PARTNER_TYPE, partner);
#endif
    return element;
}

INLINE element_t element_at(const job_t *job, place_t place, index_t index)
{
#ifdef COMPLEX_PRODUCT
    const ulong partner = load_crossed_partner(job, place);
#else
    const ulong partner = load_at(job, PARTNER, place);
#endif
    return decode(job, widened(load_at(job, INPUT, place)), partner, index);
}
