// Two results from one pass.

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/describe/Reduction.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/ReductionCase.h"
#include "tests/harness/Routines.h"
#include "tests/reference/Reduction.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;
using Op = ReductionOperation;
using Values = std::vector<Real>;

namespace
{
/** Runs a pair, and checks both results against their own reductions. Returns them. */
std::array<Values, 2> check_pair(const ReductionCase &test, const std::function<Real()> &values,
                                 const TensorInfo &second_given = {})
{
    const TensorInfo blank;
    const detail::Job job = detail::describe_pair(&test.input, &blank, &second_given, test.info);
    TestTensor input(test.input);
    TestTensor first(viewed(job.tensors[detail::OUTPUT], test.output_view));
    TestTensor second(viewed(job.tensors[detail::SECOND], {}));
    CLReduce function;
    function.configure(&input, &first, &second, test.info);
    const auto run = [&] {
        input.fill(values);
        function.run();
        first.fetch();
        second.fetch();
        INFO("plan: " << function.plan());
        reference::Verdict verdict;
        for (uint64_t n = 0; n < first.info()->tensor_shape().total_size(); ++n)
            reference::check_reduction(test.info, input.on_host(), first.on_host(), second.on_host(), n,
                                       verdict.comparing());
        expect_right(verdict);
    };
    run();
    at_each_shape(test.later_shapes, {&input, &first, &second}, run);
    return {first.values(), second.values()};
}

void check_layout(const detail::Operation &pair, const Element &element, const Layout &layout, size_t variant,
                  const char *prefix = "")
{
    const auto body = [&](Random &random) {
        ReductionCase test{{pair.id.value(), layout.axes, variant % 2 == 0},
                           viewed(dense(layout.shape, element), layout.input),
                           layout.output,
                           variant % 3 == 1};
        test.info.nan = variant % 6 == 1 ? NanPolicy::IGNORE : NanPolicy::PROPAGATE;
        test.info.tie = variant % 5 == 2 ? TiePolicy::LAST : TiePolicy::FIRST;
        test.info.correction = pair.id == Op::MEAN_VARIANCE && variant % 4 == 3 ? 1 : 0;
        test.info.output_type =
            detail::operation_of(pair.halves.value().second).result == detail::Result::Index && variant % 4 == 3
                ? DataType::S64
                : DataType::UNKNOWN;
        ReductionCase as_second = test;
        as_second.info.op = pair.halves.value().second;
        check_pair(test, values_for(as_second, random));
    };
    run_case(text(prefix, pair.name, "/", element.name, "/", layout.name), body);
}

std::array<Values, 2> pair_of(Op op, DataType type, const Values &values, const TensorInfo &second = {})
{
    return check_pair(
        {{op}, TensorInfo(TensorShape(values.size()), 1, type)},
        [&values, n = size_t{0}]() mutable { return values.at(n++); }, second);
}
} // namespace

TEST_CASE("pairs: each in each type, over the layouts")
{
    size_t variant = 0;
    for (const detail::Operation &pair : detail::pairs())
        for (size_t e = 0; e < elements.size(); ++e)
            for (size_t n = 0; n < layouts().size() && elements[e].channels == 1; ++n, ++variant)
                if (settings().full ? e == 0 || variant % 4 == 0 : variant % 181 == 0)
                    check_layout(pair, elements[e], layouts()[n], variant / 4);
    const View tight{1, 1, 0, 0, false, 0};
    check_layout(detail::pairs()[2], elements[1], {"columns", "", TensorShape(72, 7), Coordinates(1)}, 3, "small/");
    check_layout(detail::pairs()[3], elements[0], {"rows", "", TensorShape(301, 3), Coordinates(0), tight, tight}, 0,
                 "small/");
}

DEVICE_TEST("pairs/lengths that change")
{
    ReductionCase test{{Op::MAX_WITH_INDEX, Coordinates(0), true},
                       dense({900, 5}, elements[0]).set_changing_dimensions({0, 1})};
    test.later_shapes = {{1, 5}, {33, 2}, {899, 1}};
    check_pair(test, values_for(test, random));
}

DEVICE_TEST("hazard/each of a pair is what its own reduction gives")
{
    const auto [zero, first_zero] = pair_of(Op::MAX_WITH_INDEX, DataType::F32, {-1, -0.0L, 0});
    CHECK((!std::signbit(zero[0]) && first_zero[0] == 1));
    CHECK(pair_of(Op::MEAN_VARIANCE, DataType::F32, {1, inf, 2})[0] == Values{inf});
    const Real far = 0x1p30L;
    CHECK(pair_of(Op::MEAN_VARIANCE, DataType::S32, {far + 1, far + 2, far + 4})[0] == Values{far + 2});
    const Real code = pair_of(Op::MEAN_VARIANCE, DataType::QASYMM8, {10, 20, 33},
                              TensorInfo(1, DataType::QASYMM8_SIGNED).set_quantization_info({0.5F, -100}))[1][0];
    CHECK(code == 77);
}

DEVICE_TEST("hazard/a pair, through the C routine")
{
    TestTensor x(dense({3}, elements[0]));
    TestTensor low(dense({1}, elements[0]));
    TestTensor high(dense({1}, elements[0]));
    const auto in_c = [](const TestTensor &tensor) {
        return clfold_tensor{tensor.cl_buffer()(), 0, CLFOLD_F32, 1, {tensor.info()->dimension(0)}, nullptr, 0, 0};
    };
    const auto reduce = [&](clfold_operation op, const TestTensor &second) {
        const std::array tensors{in_c(low), in_c(second), in_c(x)};
        return clfold_reduce_pair(nullptr, op, CLFOLD_IGNORE_NAN, CLFOLD_FIRST_TIE, 0, nullptr, tensors.data(),
                                  &tensors[1], &tensors[2], c_queue(), nullptr);
    };
    x.fill({3, not_a_number, -2});
    CHECK_SUCCEEDS(reduce(CLFOLD_MIN_MAX, high));
    low.fetch();
    high.fetch();
    CHECK((low.values() == Values{-2} && high.values() == Values{3}));
    CHECK_FAILS(reduce(CLFOLD_MIN_MAX, low), CLBlastInvalidValue, "first, from byte 0, overlaps second");
    CHECK_FAILS(reduce(CLFOLD_MIN, high), CLBlastInvalidValue, "min has one result");
}
