#include "src/describe/Job.h"

#include "src/describe/Dialect.h"

namespace clfold::detail
{
const char *usual_name(const Job &job, size_t operand)
{
    if (operand == PARTNER && keeps_shape(job))
        return job.variant.partner == Partner::Residual ? "the residual" : "the mask";
    if (operand == PARTNER && selects(job))
        return "the tensor of uniform numbers";
    if (operand == SECOND && (selects(job) || finds_index(job)))
        return "the tensor of indices";
    if (operand == SECOND && job.operation->halves)
        return "the second output";
    if (operand == SECOND && reports(job))
        return "the tensor of scales";
    if (operand == BIAS && keeps_shape(job))
        return "the bias";
    static constexpr std::array names{"the input",  "the output", "the second input",      "the scale",
                                      "the source", "the sum",    "the tensor of lengths", "the tensor of zero points"};
    return names.at(operand);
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

bool reports(const Job &job)
{
    return job.operation == &quantize_operation || job.operation == &asymmetric_quantize_operation;
}

bool finds_index(const Job &job)
{
    const Operation &operation = *job.operation;
    return (operation.halves ? operation_of(operation.halves->second) : operation).result == Result::Index;
}

bool pools(const Job &job)
{
    return !job.frames.empty();
}

bool scans(const Job &job)
{
    return job.operation->result == Result::Scan;
}

bool selects(const Job &job)
{
    return job.operation->result == Result::Selection;
}

bool lengths_change(const Job &job)
{
    return std::any_of(job.axes.begin(), job.axes.end(), [](const Axis &axis) { return axis.largest > 0; });
}

bool ends_early(const Job &job)
{
    return job.variant.causal || (uses(job, LENGTHS) && keeps_shape(job));
}

bool is_masked(const Job &job)
{
    return keeps_shape(job) && uses(job, PARTNER) && job.variant.partner == Partner::Plain;
}

bool takes_single_elements(const Job &job)
{
    return job.variant.partner == Partner::ComplexFactor || job.variant.partner == Partner::ConjugateFactor;
}

bool has_wide_indices(const Job &job)
{
    // The margin is for loops that step past their end.
    constexpr uint64_t limit = (uint64_t{1} << 31) - (uint64_t{1} << 24);
    uint64_t largest = pools(job) ? 1 : std::max(positions(job.axes), job.listed_extent);
    for (size_t d = 0; d < MAX_DIMS && pools(job); ++d)
        largest *= std::max<uint64_t>(
            {job.tensors[INPUT].dimension(d), job.tensors[INPUT].largest_length(d), job.axes[d].longest()});
    for (const Frame &frame : job.frames)
        largest =
            std::max(largest, (job.axes[frame.dimension].length + 1) * frame.stride + frame.after + 2 * frame.span());
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        largest = std::max(largest, uses(job, operand) ? extent(job.axes, operand) : 0);
    return largest > limit || job.keeps_wide_indices;
}

uint64_t entry_bytes(const Job &job)
{
    const Arithmetic &arithmetic = job.arithmetic;
    const uint64_t word = arithmetic.wide_sums || has_wide_indices(job) ? 8 : 4;
    const uint64_t words = arithmetic.exact ? job.operation->integer_words : job.operation->real_words;
    const uint64_t padded_count = job.variant.ignores_nan ? 8 : 0;
    // A pair's second half has a state of its own if it is real, as the first may be exact.
    const Operation *const second = job.operation->halves ? &operation_of(job.operation->halves->second) : nullptr;
    const uint64_t real_word = arithmetic.uses_double || has_wide_indices(job) ? 8 : 4;
    const uint64_t moments = second != nullptr && second->result == Result::Real ? second->real_words * real_word : 0;
    return (arithmetic.long_sums ? 2 * sizeof(uint64_t) : word * words + padded_count) + moments;
}

Job in_acl_types(Job job)
{
    const TensorInfo &input = job.tensors[INPUT];
    const TensorInfo &output = job.tensors[OUTPUT];
    require(job.operation->result == Result::Index || output.data_type() == input.data_type(), "the output is ",
            type_of(output), " and the input ", type_of(input), ", but they must match in a class with ACL's name");
    return job;
}

Axis axis_of(const TensorInfo &input, size_t dimension, bool reduced)
{
    const Axis axis{input.dimension(dimension), {}, reduced, input.largest_length(dimension)};
    require(axis.largest == 0 || axis.length <= axis.largest, callers_name(INPUT, "the input"), " has a length of ",
            axis.length, " in axis ", ShownAxis{dimension, input.tensor_shape().rank()}, ", past the largest of ",
            axis.largest);
    return axis;
}

Job job_on(const Operation &operation, const TensorInfo &input, AxisSet reduced)
{
    Job job;
    job.operation = &operation;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        job.axes.push_back(axis_of(input, d, reduced[d]));
    add_operand(job, INPUT, input);
    return job;
}

void add_operand(Job &job, size_t operand, const TensorInfo &tensor, size_t first_axis)
{
    job.tensors[operand] = tensor;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (Axis &axis = job.axes[first_axis + d]; axis.longest() > 1 && tensor.dimension(d) == axis.length)
            axis.stride[operand] = tensor.strides_in_bytes()[d] / element_bytes(job, operand);
}
} // namespace clfold::detail
