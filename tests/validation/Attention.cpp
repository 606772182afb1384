// A softmax that leaves elements out, and layers that widen their output.

#include "tests/harness/LayerCase.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/Routines.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

TEST_CASE("attention: each way to leave elements out, in each type")
{
    const std::vector<Layout> all{{"square", "", TensorShape(136, 136, 2), Coordinates(0)},
                                  {"cached-keys", "", TensorShape(1031, 5, 3), Coordinates(0), {1}, {1}},
                                  {"more-queries", "", TensorShape(21, 50, 2), Coordinates(0), {3, 1, 2}, {1}},
                                  {"strided", "", TensorShape(77, 9), Coordinates(0), {0, 2}, {0, 1, 1, 0, true}},
                                  {"split", "", TensorShape(150001, 2), Coordinates(0), {3}, {3}},
                                  {"columns", "", TensorShape(67, 45, 3), Coordinates(1)}};
    size_t n = 0;
    for (const Element &element : elements)
        for (const Layout &layout : all)
            for (size_t ways = 1; ways < 8 && takes("softmax", element); ++ways, ++n)
            {
                LayerCase test{n % 3 == 0 ? "log_softmax" : "softmax",
                               viewed(dense(layout.shape, element), layout.input), layout.axes, layout.output};
                test.causal = (ways & 1U) != 0 && layout.axes[0] == 0;
                test.lengths = (ways & 2U) != 0;
                test.boolean_mask = (ways & 4U) != 0;
                test.parameters = n % 4 == 1;
                test.extras = n % 5 == 0;
                test.special_values = n % 2 == 0;
                test.f32_output = n % 5 == 2 && test.input.element_size() < sizeof(float);
                test.in_place = n % 5 == 3;
                if (settings().full || n % 17 == 0)
                    run_case(text("attention/", element.name, "/", layout.name, "/", ways),
                             [&](Random &random) { check(test, random); });
            }
}

TEST_CASE("attention: every layer on 16 bits can give F32")
{
    size_t n = 0;
    for (const char *const op : layer_names)
        for (const Layout &layout : layouts())
        {
            LayerCase test{op, viewed(dense(layout.shape, elements.at(1 + n % 2)), layout.input), layout.axes,
                           layout.output};
            test.f32_output = test.parameters = true;
            test.extras = n % 3 == 0;
            if (n++ % (settings().full ? 3 : 47) == 0 && layout.traversal != "split")
                run_case(text("f32-output/", op, "/", layout.name), [&](Random &random) { check(test, random); });
        }
}

DEVICE_TEST("attention/what is left out may be anything, and a row of nothing gives zeros")
{
    TestTensor x(dense({3, 4}, elements[0]));
    TestTensor y(*x.info());
    TestTensor lengths(dense({4}, elements[4]));
    const Real nan = not_a_number;
    x.fill({nan, inf, 1, 5, nan, nan, 2, 2, inf, 7, 7, nan});
    lengths.fill({3, 9, 2, 2});
    const clfold_tensor input{x.cl_buffer()(), 0, CLFOLD_F32, 2, {4, 3}, nullptr, 0, 0};
    const clfold_tensor output{y.cl_buffer()(), 0, CLFOLD_F32, 2, {4, 3}, nullptr, 0, 0};
    const clfold_tensor counts{lengths.cl_buffer()(), 0, CLFOLD_S32, 1, {4}, nullptr, 0, 0};
    const clfold_options options{nullptr, 0, 1, &counts};
    CHECK_SUCCEEDS(clfold_softmax_with(&options, -1, 1, &output, &input, nullptr, c_queue(), nullptr));
    y.fetch();
    expect_close(y.values(), {0, 0, 0, 1, 0, 0, 0.5, 0.5, 0, 0.5, 0.5, 0}, 1e-6L);
    CHECK_SUCCEEDS(clfold_log_softmax_with(&options, -1, 1, &output, &input, nullptr, c_queue(), nullptr));
    y.fetch();
    const Real half = std::log(0.5L);
    expect_close(y.values(), {-inf, -inf, -inf, 0, -inf, -inf, half, half, -inf, half, half, -inf}, 1e-6L);
    CHECK_FAILS(clfold_softmax_with(&options, 0, 1, &output, &input, nullptr, c_queue(), nullptr), CLBlastInvalidValue,
                "along the keys alone, which are axis 1");
}
