#include "src/describe/Job.h"

#include "src/describe/Dialect.h"

namespace clfold::detail
{
const char *usual_name(const Job &job, size_t operand)
{
    if (operand == PARTNER && keeps_shape(job))
        return job.variant.partner == Partner::Residual ? "the residual" : "the mask";
    if (operand == BIAS && keeps_shape(job))
        return "the bias";
    return std::array{"the input",  "the output", "the second input",   "the scale",
                      "the source", "the sum",    "the list of vectors"}
        .at(operand);
}

const char *name_of(const Job &job, size_t operand)
{
    return callers_name(operand, usual_name(job, operand));
}

bool is_empty(const Job &job)
{
    return positions(job.axes) == 0;
}

bool keeps_shape(const Job &job)
{
    return job.operation->result == Result::Layer || job.operation->result == Result::Map;
}

bool is_masked(const Job &job)
{
    return keeps_shape(job) && uses(job, PARTNER) && job.variant.partner == Partner::Plain;
}

bool takes_single_elements(const Job &job)
{
    return job.variant.partner == Partner::ComplexFactor || job.variant.partner == Partner::ConjugateFactor;
}

bool uses(const Job &job, size_t operand)
{
    return job.tensors[operand].data_type() != DataType::UNKNOWN;
}

size_t element_bytes(const Job &job, size_t operand)
{
    return data_size_from_type(job.tensors[operand].data_type());
}

bool has_wide_indices(const Job &job)
{
    // The margin is for loops that step past their end.
    constexpr uint64_t limit = (uint64_t{1} << 31) - (uint64_t{1} << 24);
    uint64_t largest = std::max(positions(job.axes), job.listed_extent);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        largest = std::max(largest, extent(job.axes, operand));
    return largest > limit;
}

uint64_t entry_bytes(const Job &job)
{
    const Arithmetic &arithmetic = job.arithmetic;
    const uint64_t word = arithmetic.wide_sums || has_wide_indices(job) ? 8 : 4;
    const uint64_t words = arithmetic.exact ? job.operation->integer_words : job.operation->real_words;
    const uint64_t padded_count = job.ignores_nan ? 8 : 0;
    return arithmetic.long_sums ? 2 * sizeof(uint64_t) : word * words + padded_count;
}

void add_operand(Job &job, size_t operand, const TensorInfo &tensor, size_t first_axis)
{
    job.tensors[operand] = tensor;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (tensor.dimension(d) > 1)
            job.axes[first_axis + d].stride[operand] = tensor.strides_in_bytes()[d] / element_bytes(job, operand);
}
} // namespace clfold::detail
