#include "tests/harness/ReductionCase.h"

#include "arm_compute/runtime/CL/functions/CLReduce.h"
#include "src/describe/Reduction.h"
#include "tests/reference/Reduction.h"

#include <cmath>

namespace clfold::validation
{
namespace
{
using Op = ReductionOperation;

uint64_t slice_length(const ReductionCase &test)
{
    return reference::count_among(test.input, reference::axis_set(test.info.axes, test.input));
}

Real integer_value(const ReductionCase &test, Random &random)
{
    const DataType type = test.input.data_type();
    const size_t size = data_size_from_type(type);
    if (type == DataType::BOOL) // so that slices of all kinds occur
        return (random() % (slice_length(test) + 1) == 0) ==
                       (test.info.op == Op::MAX || test.info.op == Op::ARG_IDX_MAX)
                   ? 1
                   : 0;
    if (test.info.op == Op::PROD && (size == 1 || is_data_type_quantized(type))) // mostly factors of 1
    {
        const UniformQuantizationInfo quantization = test.input.quantization_info().uniform();
        const Real one = is_data_type_quantized(type) ? quantization.offset + 1 / Real{quantization.scale} : 1;
        return one + (random() % slice_length(test) < 4 ? uniform(random, 1, 4) : 0);
    }
    if (test.info.op == Op::LOG_SUM) // whose bound holds where the sum does not cancel
        return uniform(random, 102, 127);
    const uint64_t bits = random() | (test.info.op == Op::PROD ? 1 : 0); // odd factors never wrap to 0
    return reference::read_element(&bits, type);
}

Real float_value(const ReductionCase &test, Random &random)
{
    if (test.special_values && random() % (2 * slice_length(test)) < 2)
        return std::array<Real, 4>{not_a_number, not_a_number, inf, -inf}[random() % 4];
    const auto length = static_cast<double>(slice_length(test));
    if (test.info.op == Op::PROD)
        return std::exp(uniform(random, -2, 2) / std::sqrt(length)) * (random() % 4 == 0 ? -1 : 1);
    if (test.info.op == Op::LOG_SUM || test.info.op == Op::LOG_SUM_EXP)
        return uniform(random, test.info.op == Op::LOG_SUM ? 0 : -20, 20);
    if (detail::operation_of(test.info.op).result == detail::Result::Index)
        return std::round(uniform(random, -length / 6 - 1, length / 6 + 1));
    // Small enough that a long F16 sum stays finite.
    return uniform(random, -1, 2) * std::min(1.0, 10000 / length);
}

void run_and_check(CLReduce &reduce, const ReduceInfo &info, TestTensor &input, TestTensor &output)
{
    reduce.run();
    output.fetch();
    INFO("plan: " << reduce.plan());
    const reference::Tensor given = input.on_host();
    const reference::Tensor got = output.on_host();
    reference::Verdict verdict;
    for (uint64_t n = 0; n < output.info()->tensor_shape().total_size(); ++n)
        reference::check_reduction(info, given, got, n, verdict.comparing());
    expect_right(verdict);
}
} // namespace

TensorInfo dense(const TensorShape &shape, const Element &element)
{
    TensorInfo info(shape, element.channels, element.type);
    if (element.type == DataType::QSYMM16)
        info.set_quantization_info({0.0003F, 0});
    else if (is_data_type_quantized(element.type))
        info.set_quantization_info({0.05F, element.type == DataType::QASYMM8 ? 101 : -11});
    return info;
}

std::function<Real()> values_for(const ReductionCase &test, Random &random)
{
    const auto value = is_data_type_float(test.input.data_type()) ? float_value : integer_value;
    return [value, &test, &random] { return value(test, random); };
}

TensorInfo output_for(const ReductionCase &test)
{
    const TensorInfo blank;
    const detail::Job job = detail::describe_reduction(&test.input, &blank, test.info);
    TensorInfo output = job.tensors[detail::OUTPUT];
    const auto length = static_cast<float>(slice_length(test));
    const Op op = test.info.op;
    const float scale = op == Op::SUM || op == Op::L1                                      ? 0.06F * length
                        : op == Op::SUM_SQUARE                                             ? 0.4F * length
                        : op == Op::L2                                                     ? 0.06F * std::sqrt(length)
                        : op == Op::VARIANCE || op == Op::LOG_SUM || op == Op::LOG_SUM_EXP ? 0.2F
                                                                                           : 0;
    if (is_data_type_quantized(output.data_type()) && scale > 0)
        output.set_quantization_info(output.data_type() == DataType::QSYMM16 ? QuantizationInfo(scale / 200, 0)
                                                                             : QuantizationInfo(scale, 7));
    return viewed(output, test.output_view);
}

ExecutionPlan check(const ReductionCase &test, Random &random)
{
    TestTensor input(test.input);
    TestTensor output(output_for(test));
    CLReduce reduce;
    reduce.configure(&input, &output, test.info);
    const auto run = [&] {
        input.fill(values_for(test, random));
        run_and_check(reduce, test.info, input, output);
    };
    run();
    at_each_shape(test.later_shapes, {&input, &output}, run);
    return reduce.plan();
}

std::vector<Real> reduce(const TensorInfo &input, const std::vector<Real> &values, const ReduceInfo &info,
                         const TensorInfo &output)
{
    TestTensor source(input);
    TestTensor result(viewed(detail::describe_reduction(&input, &output, info).tensors[detail::OUTPUT], {}));
    source.fill(values);
    CLReduce function;
    function.configure(&source, &result, info);
    run_and_check(function, info, source, result);
    return result.values();
}
} // namespace clfold::validation
