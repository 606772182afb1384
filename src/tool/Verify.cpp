#include "src/tool/Verify.h"

#include "src/core/Require.h"
#include "src/describe/TensorChecks.h"
#include "src/tool/Pattern.h"
#include "tests/reference/Layers.h"
#include "tests/reference/Pooling.h"
#include "tests/reference/Quantization.h"
#include "tests/reference/Reduction.h"
#include "tests/reference/Selection.h"

#include <random>
#include <set>

namespace clfold::tool
{
using namespace detail;

namespace
{
/** Reads each element from the device as it is asked for. */
reference::Tensor on_device(const CLTensor &tensor)
{
    const auto stored = [&tensor](size_t offset) {
        const DataType type = tensor.info()->data_type();
        uint64_t element = 0;
        CLScheduler::get().queue().enqueueReadBuffer(tensor.cl_buffer(), CL_TRUE, offset, data_size_from_type(type),
                                                     &element);
        return reference::read_element(&element, type);
    };
    return {*tensor.info(), stored};
}

/** The last of @p count things and, up to @p wanted in all, the first and others. */
std::set<uint64_t> sample(uint64_t count, uint64_t wanted)
{
    std::set<uint64_t> chosen{wanted > 1 ? 0 : count - 1, count - 1};
    std::mt19937_64 random(count);
    while (chosen.size() < std::min(count, wanted))
        chosen.insert(random() % count);
    return chosen;
}

/** As many slices as the host can check in a moment. */
std::set<uint64_t> sample_slices(uint64_t count, uint64_t elements, uint64_t most)
{
    constexpr uint64_t element_budget = 2000000;
    return sample(count, std::min(element_budget / std::max<uint64_t>(elements / count, 1), most));
}

void check_layer(const Call &call, const reference::LayerTensors &tensors, const reference::Expect &expect)
{
    reference::Layer layer;
    if (const auto *const softmax = std::get_if<SoftmaxInfo>(&call.info))
        layer = reference::softmax_layer(*softmax, tensors.input.info);
    else if (const auto *const bias_add = std::get_if<BiasAddInfo>(&call.info))
        layer = reference::bias_layer(bias_add->axis, bias_add->activation, tensors.input.info);
    else
        layer = reference::normalization_layer(std::get<NormalizeInfo>(call.info), tensors.input.info);
    const uint64_t slices = reference::count_slices(layer, tensors.input.info);
    const uint64_t elements = tensors.input.info.tensor_shape().total_size();
    const std::set<uint64_t> chosen = sample_slices(slices, elements, elements == slices ? 512 : 32);
    const std::set<uint64_t> within = sample(elements / slices, 512 / chosen.size());
    for (const uint64_t slice : chosen)
        reference::check_layer(layer, tensors, slice, {within.begin(), within.end()}, expect);
}

/** Returns whether the call is one. A sample's uniform numbers are the partner, and a top-k's indices the sum. */
bool check_selection(const Call &call, const reference::LayerTensors &tensors, const reference::Expect &expect)
{
    const auto rows_along = [&](int axis) {
        const uint64_t elements = tensors.input.info.tensor_shape().total_size();
        return sample_slices(elements / tensors.input.info.dimension(static_cast<size_t>(axis)), 8 * elements, 8);
    };
    if (const auto *const top_k = std::get_if<TopKInfo>(&call.info))
        for (const uint64_t n : rows_along(top_k->axis))
            reference::check_top_k(*top_k, tensors.input, tensors.output, tensors.sum.value(), n, expect);
    else if (const auto *const cumsum = std::get_if<CumSumInfo>(&call.info))
        for (const uint64_t n : rows_along(cumsum->axis))
            reference::check_cumsum(*cumsum, tensors.input, tensors.output, n,
                                    tensors.input.info.dimension(static_cast<size_t>(cumsum->axis)) / 64 + 1, expect);
    else if (const auto *const draw = std::get_if<SampleInfo>(&call.info))
        for (const uint64_t n : rows_along(draw->axis))
            reference::check_sample(*draw, tensors.input, tensors.partner.value(), tensors.output, n, expect);
    else
        return false;
    return true;
}

Pattern pattern_of(const Call &call, size_t operand)
{
    if (operand == LENGTHS)
        return Pattern::lengths(
            call.tensors[INPUT]->dimension(static_cast<size_t>(std::get<SoftmaxInfo>(call.info).axes[0])));
    const auto *const reduction = std::get_if<ReduceInfo>(&call.info);
    const auto is = [&](ReductionOperation op) { return reduction != nullptr && reduction->op == op; };
    const bool is_uniform = operand == PARTNER && std::holds_alternative<SampleInfo>(call.info);
    using Range = Pattern::Range;
    const Range range = is(ReductionOperation::PROD)                    ? Range::NearOne
                        : is(ReductionOperation::LOG_SUM) || is_uniform ? Range::Positive
                                                                        : Range::Signed;
    return {call.tensors[operand]->data_type(), range, operand + 1};
}
} // namespace

Sample expected_sample(Instance &instance)
{
    const Call &call = instance.call();
    const auto operand_as = [&](size_t operand) -> std::optional<reference::Tensor> {
        if (!call.tensors[operand])
            return {};
        return is_written(operand) ? reference::Tensor{*instance.tensor(operand).info(), {}}
                                   : pattern_of(call, operand).on_host(*call.tensors[operand]);
    };
    const reference::LayerTensors tensors{*operand_as(INPUT), *operand_as(OUTPUT), operand_as(PARTNER),
                                          operand_as(SCALE),  operand_as(BIAS),    operand_as(SECOND),
                                          operand_as(LENGTHS)};
    const std::optional<reference::Tensor> third = operand_as(THIRD);
    Sample sample;
    const auto expect = [&](const reference::Tensor &output, size_t offset, reference::Expectation expected) {
        sample.emplace_back(&output == &tensors.output    ? OUTPUT
                            : third && &output == &*third ? THIRD
                                                          : SECOND,
                            offset, expected);
    };
    if (is_empty(tensors.output.info))
        return sample;
    const uint64_t elements = tensors.input.info.tensor_shape().total_size();
    const uint64_t outputs = tensors.output.info.tensor_shape().total_size();
    if (const auto *const reduction = std::get_if<ReduceInfo>(&call.info))
        for (const uint64_t n : sample_slices(outputs, elements, 256))
            reference::check_reduction(*reduction, tensors.input, tensors.output, tensors.sum, n, expect);
    else if (const auto *const dot = std::get_if<DotInfo>(&call.info))
        for (const uint64_t n : sample_slices(outputs, elements, 256))
            reference::check_dot(dot->axes, dot->conjugate, tensors.input, tensors.partner.value(), tensors.output, n,
                                 expect);
    else if (const auto *const pool = std::get_if<PoolInfo>(&call.info))
        for (const uint64_t n : sample_slices(outputs, elements, 512))
            reference::check_pool(*pool, tensors.input, tensors.output, n, expect);
    else if (std::holds_alternative<ConvertInfo>(call.info))
        for (const uint64_t n : sample_slices(outputs, elements, 512))
            reference::check_convert(tensors.input, tensors.output, n, expect);
    else if (const auto *const quantize = std::get_if<QuantizeInfo>(&call.info))
    {
        const uint64_t slices = tensors.sum.value().info.tensor_shape().total_size();
        for (const uint64_t n : sample_slices(slices, elements, 32))
            reference::check_quantize(*quantize, tensors.input, tensors.output, *tensors.sum, third ? &*third : nullptr,
                                      n, elements / slices / 32 + 1, expect);
    }
    else if (!check_selection(call, tensors, expect))
        check_layer(call, tensors, expect);
    return sample;
}

double fill_and_verify(Instance &instance, const Sample &sample, const std::function<void()> &run)
{
    for (const size_t operand : {INPUT, PARTNER, SCALE, BIAS, LENGTHS})
        if (instance.call().tensors[operand])
            pattern_of(instance.call(), operand).fill(instance.tensor(operand));
    for (const size_t operand : result_operands)
        if (instance.call().tensors[operand])
            Pattern(DataType::U8, Pattern::Range::Signed, 0).fill(instance.tensor(operand)); // poison
    run();

    reference::Verdict verdict;
    for (const auto &[operand, offset, expected] : sample)
        verdict.compare(on_device(instance.tensor(operand)), offset, expected);
    require(verdict.wrong == 0, verdict.wrong, " of ", verdict.checked, " checked outputs are wrong, the first ",
            verdict.first_mismatch);
    return verdict.max_error;
}
} // namespace clfold::tool
