#include "src/plan/Job.h"

namespace clfold::detail
{
const char *operand_name(size_t operand)
{
    constexpr std::array<const char *, OPERANDS> names{"input", "output"};
    return names.at(operand);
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
    uint64_t largest = positions(job.axes);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        largest = std::max(largest, extent(job.axes, operand));
    return largest > limit;
}

uint64_t accumulator_bytes(const Job &job)
{
    const Arithmetic &arithmetic = job.arithmetic;
    const uint64_t word = arithmetic.wide_sums || has_wide_indices(job) ? 8 : 4;
    const uint64_t words = arithmetic.exact ? job.operation->integer_words : job.operation->real_words;
    const uint64_t padded_count = job.ignores_nan ? 8 : 0;
    return word * words + padded_count;
}

Problem fold(const Job &job, const Axes &axes)
{
    return fold(axes, job.operation->result == Result::Index);
}
} // namespace clfold::detail
