#include "src/describe/TypeRules.h"

#include "src/core/Require.h"
#include "src/describe/Dialect.h"

#include <cfloat>
#include <cmath>
#include <cstring>

namespace clfold::detail
{
namespace
{
using T = DataType;

DataTypes with_default(T first, std::initializer_list<T> all)
{
    DataTypes types{first};
    std::remove_copy(all.begin(), all.end(), std::back_inserter(types), first);
    return types;
}

bool is_unsigned(T type)
{
    return type == T::BOOL || type == T::U8 || type == T::U16 || type == T::U32 || type == T::U64;
}

bool adds_up(Result result)
{
    return result == Result::Total || result == Result::Magnitude;
}

DataTypes for_bytes(Result result, T input)
{
    if (result == Result::Element || (result == Result::Absolute && input == T::U8))
        return {input, T::F32, T::S32, T::S64};
    if (result == Result::Real)
        return {T::F32};
    if (result == Result::Magnitude)
        return {T::F32, T::S32, T::S64};
    return {T::F32, input, T::S32, T::S64, T::F16, T::BFLOAT16};
}

DataTypes for_bools_and_shorts(Result result, T input)
{
    if (result == Result::Real)
        return {T::F32};
    const T usual = result == Result::Element ? input : adds_up(result) ? T::S64 : T::F32;
    if (result == Result::Magnitude || input == T::BOOL)
        return with_default(usual, {T::F32, T::S32, T::S64});
    return with_default(usual, {input, T::F32, T::S32, T::S64});
}

DataTypes for_words(Result result, T input)
{
    if (result == Result::Real)
        return {T::F32, T::F64};
    const T usual = adds_up(result) ? T::S64 : input;
    if (is_unsigned(input))
        return with_default(usual, {input, T::S64, T::U64, T::F32, T::F64});
    return with_default(usual, {input, T::S64, T::F32, T::F64});
}
} // namespace

DataTypes output_types(const Operation &operation, const TensorInfo &input)
{
    const T type = input.data_type();
    if (input.num_channels() == 2)
    {
        require(type == T::F32 || type == T::F64, "a tensor of 2 channels is complex, and must be F32 or F64, not ",
                type);
        require(operation.channels != Channels::Refused, operation.name, " does not take ", type_of(input), " input");
        if (operation.result != Result::Index)
            return with_default(type, {T::F32, T::F64});
    }
    if (operation.result == Result::Index)
        return {T::S32, T::U32, T::S64};

    switch (type)
    {
    case T::U8:
    case T::S8:
        return for_bytes(operation.result, type);
    case T::BOOL:
    case T::U16:
    case T::S16:
        return for_bools_and_shorts(operation.result, type);
    case T::U32:
    case T::S32:
        return for_words(operation.result, type);
    case T::U64:
    case T::S64:
        return operation.result == Result::Real ? DataTypes{T::F64} : DataTypes{type, T::F64};
    case T::QASYMM8:
    case T::QASYMM8_SIGNED:
    case T::QSYMM16:
        return with_default(type, {T::QASYMM8, T::QASYMM8_SIGNED, T::F32});
    case T::F64:
        return {T::F64, T::F32};
    default:
        return with_default(type, {T::F16, T::BFLOAT16, T::F32, T::F64});
    }
}

Arithmetic choose_arithmetic(const Operation &operation, const TensorInfo &input, DataType output, uint64_t count,
                             DataType accumulator)
{
    const T type = input.data_type();
    const Result result = operation.result;
    const size_t size = data_size_from_type(type);
    const bool integer_output = !is_data_type_float(output) && !is_data_type_quantized(output);
    const bool always_exact = result != Result::Magnitude && result != Result::Real;
    const uint64_t largest_term =
        (UINT64_MAX >> (64 - 8 * size)) + static_cast<uint64_t>(std::abs(quantization_of(input).offset));
    const bool fits_64_bits = count <= INT64_MAX / largest_term && size < 8;

    Arithmetic arithmetic;
    arithmetic.uses_double = type == T::F64 || output == T::F64 || accumulator == T::F64;
    const bool integers = !is_data_type_float(type);
    arithmetic.exact = integers && (integer_output || result == Result::Element || (always_exact && fits_64_bits));
    // Terms that cancel must not be rounded first, nor may a mean's sum wrap.
    const bool may_cancel = result == Result::Average || operation.id == ReductionOperation::SUM ||
                            operation.id == ReductionOperation::LOG_SUM;
    arithmetic.long_sums =
        integers && size >= 4 && (arithmetic.exact ? result == Result::Average && !fits_64_bits : may_cancel);
    arithmetic.whole_values =
        arithmetic.exact || arithmetic.long_sums || (integers && operation.id == ReductionOperation::VARIANCE);
    arithmetic.wide_values = arithmetic.exact ? size == 8 : arithmetic.uses_double;
    arithmetic.wide_sums = arithmetic.wide_values;
    if (arithmetic.exact && result != Result::Element && result != Result::Index)
        arithmetic.wide_sums = size > 2 || !always_exact || count > INT32_MAX / largest_term;

    // What is asked for is a least precision.
    const bool enough = arithmetic.exact ? accumulator == T::S64 || (accumulator == T::S32 && size == 1)
                                         : accumulator == T::F64 || (accumulator == T::F32 && type != T::F64);
    require(accumulator == T::UNKNOWN || enough, operation.name, " of ", type_of(input), " to ", shown(output),
            " cannot accumulate in ", shown(accumulator), "; it takes ", shown(arithmetic.exact ? T::S64 : T::F64),
            ", or ", shown(arithmetic.exact ? T::S32 : T::F32),
            arithmetic.exact ? " for bytes" : " for narrower input");
    return arithmetic;
}

Arithmetic real_arithmetic(const TensorInfo &input)
{
    Arithmetic arithmetic;
    arithmetic.wide_values = arithmetic.wide_sums = arithmetic.uses_double = input.data_type() == T::F64;
    return arithmetic;
}

uint64_t real_bits(const Job &job, double value, const char *name)
{
    const bool wide = job.arithmetic.uses_double;
    require(std::abs(value) <= (wide ? DBL_MAX : FLT_MAX), name, " is ", value, ", and must be finite in ",
            shown(wide ? T::F64 : T::F32));
    const auto single = static_cast<float>(value);
    uint64_t bits = 0;
    std::memcpy(&bits, wide ? static_cast<const void *>(&value) : &single, wide ? sizeof(value) : sizeof(single));
    return bits;
}

void set_beta(Job &job, double beta)
{
    constexpr double least = 1e-30;
    constexpr double greatest = 1e30;
    double magnitude = std::abs(beta);
    require(magnitude == 0 || (magnitude >= least && magnitude <= greatest), "beta is ", beta,
            ", but its magnitude must be 0 or from 1e-30 to 1e30");
    // Differences do not see the zero point, and beta can do the scale's work. Past beta's bounds no code changes.
    const T type = job.tensors[INPUT].data_type();
    job.variant.takes_codes = !is_data_type_float(type) && type != T::BOOL && data_size_from_type(type) <= 2 &&
                              !is_data_type_float(job.tensors[PARTNER].data_type()) && magnitude > 0;
    if (job.variant.takes_codes)
        magnitude = std::clamp(magnitude * job.scalars.input_scale, least, greatest);
    job.variant.negative_beta = beta < 0;
    job.scalars.parameter = real_bits(job, magnitude, "beta");
    const double binary = std::min<double>(magnitude * M_LOG2E, FLT_MAX);
    // One step below the nearest float leaves a rest that is positive, and too large to be flushed.
    job.scalars.binary_beta = std::nextafter(static_cast<float>(binary), 0.0F);
    job.scalars.binary_beta_rest = static_cast<float>(binary - job.scalars.binary_beta);
}

void set_divisor(Job &job, uint32_t divisor, uint64_t count)
{
    const divisor_t exact = divisor_of(divisor != 0 ? divisor : std::max<uint64_t>(count, 1), job.arithmetic.wide_sums);
    job.scalars.divisor = divisor;
    job.scalars.mean_multiplier = exact.multiplier;
    job.scalars.mean_shift = static_cast<uint32_t>(exact.shift);
}

void set_factors(Job &job, double alpha, double beta)
{
    if (alpha == 1 && beta == 0)
        return;
    const T output = job.tensors[OUTPUT].data_type();
    const auto is_whole = [](double x) { return x == std::trunc(x) && std::abs(x) <= INT32_MAX; };
    const bool whole =
        !is_data_type_float(output) && data_size_from_type(output) >= 4 && is_whole(alpha) && is_whole(beta);
    job.variant.blend = whole ? Blend::Whole : Blend::Real;
    job.scalars.alpha = whole ? static_cast<uint64_t>(static_cast<int64_t>(alpha)) : real_bits(job, alpha, "alpha");
    job.scalars.beta = whole ? static_cast<uint64_t>(static_cast<int64_t>(beta)) : real_bits(job, beta, "beta");
}

UniformQuantizationInfo quantization_of(const TensorInfo &tensor)
{
    const bool given = is_data_type_quantized(tensor.data_type()) && !tensor.quantization_info().empty();
    return given ? tensor.quantization_info().uniform() : UniformQuantizationInfo{1, 0};
}

void set_quantization(Job &job)
{
    const UniformQuantizationInfo input = quantization_of(job.tensors[INPUT]);
    const UniformQuantizationInfo output = quantization_of(job.tensors[OUTPUT]);
    job.scalars.input_scale = input.scale;
    job.scalars.input_zero = input.offset;
    job.scalars.output_factor = job.arithmetic.uses_double ? output.scale : 1 / output.scale;
    job.scalars.output_zero = output.offset;
    job.scalars.rescale = std::min(input.scale / output.scale, FLT_MAX);
    job.variant.requantizes =
        job.arithmetic.exact && is_data_type_quantized(job.tensors[OUTPUT].data_type()) && input.scale != output.scale;
}
} // namespace clfold::detail
