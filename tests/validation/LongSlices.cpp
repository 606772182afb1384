// What random data would hide in a long slice: one element that is dropped or taken twice, within the tolerance, and
// a special value in one part of a split.

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/core/Require.h"
#include "tests/harness/LayerCase.h"
#include "tests/harness/Layouts.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
using Op = ReductionOperation;
using Values = std::vector<Real>;

/** Small whole numbers add up exactly in any order, so there is no tolerance. */
void check_exact_sum(const Layout &layout, const Element &element, Random &random)
{
    const ReductionCase test{{Op::SUM, layout.axes, false, DataType::F32},
                             viewed(dense(layout.shape, element), layout.input),
                             layout.output};
    TestTensor input(test.input);
    TestTensor output(output_for(test));
    input.fill([&] { return static_cast<Real>(1 + random() % 13); });
    CLReduce sum;
    sum.configure(&input, &output, test.info);
    sum.run();
    output.fetch();

    const reference::AxisSet axes = reference::axis_set(layout.axes, test.input);
    const reference::Tensor given = input.on_host();
    Values expected(static_cast<size_t>(reference::count_among(test.input, ~axes)));
    for (size_t n = 0; n < expected.size(); ++n)
    {
        const size_t start = test.input.offset_first_element_in_bytes() + reference::offset_among(test.input, ~axes, n);
        reference::for_each_offset(test.input, axes, start,
                                   [&](size_t offset) { expected[n] += given.stored(offset); });
    }
    INFO("plan: " << sum.plan());
    expect_close(output.values(), expected, 0);
}

/** Each run gives all the weight to so few elements that one of them shows, and each element has its turn. */
void check_softmax_in_turns(const Layout &layout, Random &random)
{
    constexpr uint64_t most_that_show = 40000;
    const LayerCase test{"softmax", viewed(dense(layout.shape, elements[0]), layout.input), layout.axes, layout.output};
    const uint64_t length = reference::count_among(test.input, reference::axis_set(layout.axes, test.input));
    const uint64_t turns = length / most_that_show + 1;
    const uint64_t seed = random();
    for (uint64_t turn = 0; turn < turns; ++turn)
    {
        Random turn_of(seed);
        Values logits(layout.shape.total_size());
        std::generate(logits.begin(), logits.end(), [&] { return turn_of() % turns == turn ? 0 : -inf; });
        apply(test, logits, random);
    }
}

constexpr size_t split_length = 600011;

/** One value throughout, but for the given elements. */
Values row_of(Real usual, std::initializer_list<std::pair<size_t, Real>> others)
{
    Values values(split_length, usual);
    for (const auto &[index, value] : others)
        values.at(index) = value;
    return values;
}

template <typename Function, typename Configure>
Values run_split(const Values &values, const TensorInfo &result, Configure configure)
{
    TestTensor input(TensorInfo(TensorShape(split_length), 1, DataType::F32));
    TestTensor output(result);
    input.fill(values);
    Function function;
    configure(function, input, output);
    if (function.plan().workspace_bytes == 0)
        skip("this device does not split a row of 2 MB");
    function.run();
    output.fetch();
    return output.values();
}
} // namespace

TEST_CASE("long slices: a sum takes every element once")
{
    size_t n = 0;
    for (const Layout &layout : layouts())
        for (const size_t element : {0U, 1U, 8U})
            if (element == 0 || settings().full || (layout.traversal == "split" && n++ % 3 == 0))
                run_case(text("every-element/sum/", elements.at(element).name, "/", layout.name),
                         [&](Random &random) { check_exact_sum(layout, elements.at(element), random); });
}

TEST_CASE("long slices: a softmax takes every element once")
{
    const std::vector<Layout> all{{"rows-read-twice", "rows", TensorShape(60013, 40), Coordinates(0), {1}, {1}},
                                  {"long-row", "split", TensorShape(270007), Coordinates(0), {3}, {3}},
                                  {"long-channels", "split", TensorShape(3, 88003), Coordinates(1)}};
    for (const Layout &layout : all)
        run_case(text("every-element/softmax/", layout.name),
                 [&](Random &random) { check_softmax_in_turns(layout, random); });
}

TEST_CASE("long slices: a reduction's special values cross a split")
{
    constexpr size_t last = split_length - 1;
    constexpr size_t middle = split_length / 2;
    struct Special
    {
        const char *name;
        Op op;
        NanPolicy nan;
        Values values;
        Real expected;
    };
    const NanPolicy kept = NanPolicy::PROPAGATE;
    const NanPolicy ignored = NanPolicy::IGNORE;
    const std::vector<Special> all{
        {"an infinite sum", Op::SUM, kept, row_of(1, {{middle, inf}}), inf},
        {"infinities that cancel", Op::SUM, kept, row_of(1, {{0, inf}, {last, -inf}}), not_a_number},
        {"a NaN before the maximum", Op::MAX, kept, row_of(0, {{middle, not_a_number}, {last, 5}}), not_a_number},
        {"the first of two NaNs", Op::ARG_IDX_MAX, kept,
         row_of(0, {{1, 9}, {middle, not_a_number}, {last, not_a_number}}), middle},
        {"parts of only NaNs", Op::MEAN_SUM, ignored, row_of(not_a_number, {{7, 2}, {last, 4}}), 3},
        {"an index past parts of NaNs", Op::ARG_IDX_MIN, ignored, row_of(not_a_number, {{last, inf}}), last},
        {"parts of only -inf", Op::LOG_SUM_EXP, kept, row_of(-inf, {{middle, -1000}}), -1000},
        {"an infinite exponential", Op::LOG_SUM_EXP, kept, row_of(0, {{middle, inf}}), inf},
        {"an infinite norm", Op::L2, kept, row_of(1e-30L, {{middle, -inf}}), inf},
        {"zero times infinity", Op::PROD, kept, row_of(1, {{0, 0}, {last, inf}}), not_a_number},
        {"a variance with an infinity", Op::VARIANCE, kept, row_of(1, {{last, inf}}), not_a_number},
    };
    for (const Special &special : all)
        run_case(text("split/", special.name), [&](Random &) {
            const bool index = special.op == Op::ARG_IDX_MAX || special.op == Op::ARG_IDX_MIN;
            const auto configure = [&](CLReduce &reduce, TestTensor &input, TestTensor &output) {
                reduce.configure(&input, &output, {special.op, {}, false, DataType::UNKNOWN, special.nan});
            };
            const TensorInfo result(TensorShape(1), 1, index ? DataType::S32 : DataType::F32);
            expect_close(run_split<CLReduce>(special.values, result, configure), {special.expected}, 0);
        });
}

DEVICE_TEST("split/a softmax's special values")
{
    const auto softmax = [](const Values &logits) {
        const auto configure = [](CLSoftmax &function, TestTensor &input, TestTensor &output) {
            function.configure(&input, nullptr, &output, {{0}});
        };
        return run_split<CLSoftmax>(logits, TensorInfo(TensorShape(split_length), 1, DataType::F32), configure);
    };
    expect_close(softmax(row_of(-inf, {{5, -3e38L}, {split_length - 1, -3e38L}})),
                 row_of(0, {{5, 0.5}, {split_length - 1, 0.5}}), 1e-5L);
    for (const Real special : {not_a_number, inf})
        expect_close(softmax(row_of(0, {{split_length / 2, special}})), row_of(not_a_number, {}), 0);
    expect_close(softmax(row_of(-inf, {})), row_of(not_a_number, {}), 0);
}
