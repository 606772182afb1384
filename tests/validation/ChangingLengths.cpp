// Functions that are configured once, and run at many lengths.

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "src/describe/Operations.h"
#include "tests/harness/LayerCase.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/Routines.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
struct Range
{
    const char *name;
    TensorShape largest;
    Coordinates axes;
    Coordinates changing;
};

const std::vector<Range> ranges{{"keys", TensorShape(4096, 6), Coordinates(0), Coordinates(0)},
                                {"tokens", TensorShape(96, 700), Coordinates(0), Coordinates(1)},
                                {"keys-and-queries", TensorShape(200, 190, 3), Coordinates(0), Coordinates(0, 1)},
                                {"columns", TensorShape(40, 7000), Coordinates(1), Coordinates(1)},
                                {"long-row", TensorShape(400000), Coordinates(0), Coordinates(0)},
                                {"image", TensorShape(3, 130, 110), Coordinates(1, 2), Coordinates(1, 2)},
                                {"batch", TensorShape(7, 9, 33, 20), Coordinates(0, 2), Coordinates(0, 1, 2, 3)}};

/** All ones, and then lengths of every scale. */
std::vector<TensorShape> shapes_within(const Range &range, Random &random)
{
    std::vector<TensorShape> shapes(settings().full ? 12 : 4, range.largest);
    for (TensorShape &shape : shapes)
        for (const int d : range.changing)
        {
            size_t &length = shape[static_cast<size_t>(d)];
            const Real share = &shape == shapes.data() ? 0 : std::sqrt(uniform(random, 0, 1));
            length = static_cast<size_t>(std::pow(static_cast<Real>(length), share));
        }
    return shapes;
}
} // namespace

TEST_CASE("changing lengths: reductions")
{
    using Op = ReductionOperation;
    size_t n = 0;
    for (const auto &[op, element] :
         {std::pair{Op::SUM, 0U}, {Op::MEAN_SUM, 6U}, {Op::VARIANCE, 1U}, {Op::ARG_IDX_MAX, 2U}})
        for (const Range &range : ranges)
        {
            ReductionCase test{{op, range.axes, true}, dense(range.largest, elements.at(element))};
            test.input.set_changing_dimensions(range.changing);
            const auto body = [&](Random &random) {
                test.later_shapes = shapes_within(range, random);
                check(test, random);
            };
            if (settings().full || n++ % 12 == 3)
                run_case(text("changing/", detail::operation_of(op).name, "/", range.name), body);
        }
}

TEST_CASE("changing lengths: layers")
{
    size_t n = 0;
    for (const std::string op : {"softmax", "log_softmax", "layer_norm", "rms_norm", "bias_add"})
        for (const Range &range : ranges)
        {
            LayerCase test{op, dense(range.largest, elements.at(n % 3)), range.axes};
            test.input.set_changing_dimensions(range.changing);
            test.parameters = op != "softmax";
            test.extras = op == "rms_norm";
            test.causal = op == "softmax" && range.axes == Coordinates(0);
            const auto body = [&](Random &random) {
                test.later_shapes = shapes_within(range, random);
                check(test, random);
            };
            // A bias has one dimension, which does not go with the input's first.
            const bool fits = op != "bias_add" || range.changing == range.axes;
            if ((n++ % 13 == 2 || settings().full) && fits)
                run_case(text("changing/", op, "/", range.name), body);
        }
}

DEVICE_TEST("changing/a length past the largest is refused, and one of 0 is not")
{
    TestTensor x(dense({10, 2}, elements[0]).set_changing_dimensions(Coordinates(0)));
    TestTensor y(dense({1, 2}, elements[0]));
    x.fill(repeated({1}, 20));
    CLReduce sum;
    sum.configure(&x, &y, {ReductionOperation::SUM, Coordinates(0), true});
    const auto sums_at = [&](size_t length, size_t rows) {
        x.info()->set_lengths(TensorShape(length, rows), Strides(4, 4 * length));
        sum.run();
        y.fetch();
        return y.values();
    };
    CHECK_ERROR(sums_at(11, 2), "a length of 11 in dimension 0 is past the largest, 10");
    CHECK_ERROR(sums_at(5, 3), "dimension 1 was not said to change, but would go from 2 to 3");
    CHECK(sums_at(0, 2) == std::vector<Real>{0, 0});
    CHECK(sums_at(7, 2) == std::vector<Real>{7, 7});

    const std::array<size_t, 2> largest{0, 8};
    const clfold_options options{largest.data(), 0, 0, nullptr};
    const clfold_tensor rows{x.cl_buffer()(), 0, CLFOLD_F32, 2, {2, 9}, nullptr, 0, 0};
    CHECK_FAILS(clfold_softmax_with(&options, 1, 1, &rows, &rows, nullptr, c_queue(), nullptr), CLBlastInvalidValue,
                "x has a length of 9 in axis 1, past the largest of 8");
}

DEVICE_TEST("changing/axes and broadcasts keep their meaning at any length")
{
    TestTensor x(dense({3, 8}, elements[0]).set_changing_dimensions(Coordinates(1)));
    TestTensor y(dense({3, 8}, elements[0]));
    TestTensor scale(dense({3}, elements[0]));
    x.fill(repeated({1, 2, 4}, 24));
    scale.fill({5, 6, 7});
    CLSoftmaxLayer softmax;
    softmax.configure(&x, &y, 1, -1);
    CLNormalize norm;
    norm.configure(&x, &scale, nullptr, &y, {Normalization::RMS, {1}, 0});
    CHECK(y.info()->largest_length(1) == 8);
    const auto expect = [&](IFunction &function, size_t length, const std::vector<Real> &row) {
        for (TestTensor *const tensor : {&x, &y})
            tensor->info()->set_lengths(TensorShape(3, length), Strides(4, 12));
        function.run();
        y.fetch();
        expect_close(y.values(), repeated(row, 3 * length), 1e-6L);
    };
    expect(softmax, 1, {1, 1, 1});
    expect(norm, 3, {5, 6, 7});
}

DEVICE_TEST("changing/sub-tensors, imports and empty outputs")
{
    TestTensor cache(dense({4, 2, 2}, elements[0]));
    CLSubTensor part(&cache, TensorShape(4, 2), Coordinates(0, 0, 1));
    part.info()->set_changing_dimensions(Coordinates(0)).set_lengths(TensorShape(3, 2), Strides(4, 16));
    CHECK(part.info()->dimension(0) == 3);

    CLTensor output;
    CLSoftmax softmax;
    softmax.configure(&part, nullptr, &output);
    CHECK(output.info()->total_size() == 32);
    output.allocator()->import_memory(cache.cl_buffer(), 16).throw_if_error();
    output.info()->set_lengths(TensorShape(4, 2), Strides(4, 16));
    output.allocator()->import_memory({CLScheduler::get().context(), CL_MEM_READ_WRITE, 32}).throw_if_error();
    CHECK(output.info()->offset_first_element_in_bytes() == 0);
    CHECK(output.info()->dimension(0) == 4);
}
