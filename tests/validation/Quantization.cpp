// From floats to codes, and back.

#include "src/describe/Quantization.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/ReductionCase.h"
#include "tests/reference/Quantization.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;
using Values = std::vector<Real>;

namespace
{
const View tight{1, 1, 0, 0, false, 0};

/** Returns the scales. */
Values check_quantize(const TensorInfo &given, const QuantizeInfo &info, bool asymmetric,
                      const std::function<Real()> &values, const View &view = {},
                      const std::vector<TensorShape> &later = {})
{
    const TensorInfo blank;
    const detail::Job job =
        detail::describe_quantize(detail::with_results(&given, &blank, &blank, asymmetric ? &blank : nullptr), info);
    TestTensor input(given);
    TestTensor codes(viewed(job.tensors[detail::OUTPUT], view));
    TestTensor scales(viewed(job.tensors[detail::SECOND], view));
    TestTensor zeros(TensorInfo(scales.info()->tensor_shape(), 1, DataType::U8));
    CLQuantize function;
    function.configure(&input, &codes, &scales, asymmetric ? &zeros : nullptr, info);
    const auto run = [&] {
        input.fill(values);
        function.run();
        INFO("plan: " << function.plan());
        for (TestTensor *const result : {&codes, &scales, &zeros})
            if (result->info()->total_size() > 0)
                result->fetch();
        const reference::Tensor zero_points = zeros.on_host();
        reference::Verdict verdict;
        for (uint64_t n = 0; n < scales.info()->tensor_shape().total_size(); ++n)
            reference::check_quantize(info, input.on_host(), codes.on_host(), scales.on_host(),
                                      asymmetric ? &zero_points : nullptr, n, 1, verdict.comparing());
        expect_right(verdict);
    };
    run();
    at_each_shape(later, {&input, &codes, &scales, &zeros}, run);
    return scales.values();
}

void check_layout(const Element &element, const Layout &layout, size_t variant, const char *prefix = "")
{
    const auto body = [&](Random &random) {
        const TensorInfo input = viewed(dense(layout.shape, element), layout.input);
        const uint64_t length = reference::count_among(input, reference::axis_set(layout.axes, input));
        const auto value = [&] {
            return variant % 3 == 1 && random() % (4 * length) == 0 ? std::array{not_a_number, inf, -inf}[random() % 3]
                                                                    : uniform(random, variant % 5 == 3 ? 1 : -3, 5);
        };
        check_quantize(input, {layout.axes, variant % 4 < 2}, variant % 2 == 1, value, layout.output);
    };
    run_case(text(prefix, "quantize/", element.name, "/", layout.name, "/", variant), body);
}

template <typename Function>
void check_convert(const TensorInfo &from, const TensorInfo &to, const std::function<Real()> &values)
{
    TestTensor input(from);
    TestTensor output(to);
    input.fill(values);
    Function function;
    function.configure(&input, &output);
    function.run();
    output.fetch();
    reference::Verdict verdict;
    for (uint64_t n = 0; n < from.tensor_shape().total_size(); ++n)
        reference::check_convert(input.on_host(), output.on_host(), n, verdict.comparing());
    expect_right(verdict);
}

/** A float at or beside one whose quotient by the scale is a half, below @p most. */
Real near_a_tie(float scale, int most, Random &random)
{
    float x = (static_cast<float>(random() % static_cast<uint64_t>(most)) + 0.5F) * scale;
    const float towards = random() % 2 == 0 ? 0 : INFINITY;
    for (uint64_t steps = random() % 3; steps > 0; --steps)
        x = std::nextafter(x, towards);
    return random() % 2 == 0 ? x : -x;
}
} // namespace

TEST_CASE("quantization: each float type, over the layouts")
{
    std::vector<Layout> all = layouts();
    all.push_back({"blocks", "rows", TensorShape(32, 3001), Coordinates(0)});
    all.push_back({"tokens", "rows", TensorShape(1536, 9), Coordinates(0)});
    size_t variant = 0;
    for (size_t e = 0; e < 4; ++e)
        for (const Layout &layout : all)
            for (size_t kind = 0; kind < 2; ++kind, ++variant)
                if (settings().full || variant % 53 == 51 || variant == 104 || variant == 163)
                    check_layout(elements[e], layout, variant);
    for (const Layout &layout : std::vector<Layout>{{"rows", "", TensorShape(301, 3), Coordinates(0), tight, tight},
                                                    {"columns", "", TensorShape(72, 19), Coordinates(1)},
                                                    {"tile", "", TensorShape(7, 300), Coordinates(0), tight, tight},
                                                    {"split", "", TensorShape(90001), Coordinates(0), tight, tight}})
        check_layout(elements[layout.shape[0] == 7 ? 1 : 0], layout, layout.shape[0] % 4, "small/");
}

TEST_CASE("quantization: to and from given scales")
{
    const TensorShape shape(72, 5, 3);
    size_t variant = 0;
    for (const size_t codes : {6U, 7U, 17U})
        for (const size_t other : {0U, 1U, 2U, 6U})
        {
            const View view = variant % 3 != 1 ? View{} : View{1, 1 + variant % 2, 3};
            const TensorInfo quantized = viewed(dense(shape, elements[codes]), view);
            TensorInfo given = dense(shape, elements[other]);
            const auto body = [&](Random &random) {
                const bool from_codes = is_data_type_quantized(given.data_type());
                const auto value = [&] {
                    return random() % 50 == 0 && !from_codes ? std::array{not_a_number, inf, -inf}[random() % 3]
                                                             : uniform(random, -12, from_codes ? 255 : 12);
                };
                check_convert<CLQuantizationLayer>(from_codes ? given.set_quantization_info({0.07F, 90}) : given,
                                                   quantized, value);
                if (!from_codes)
                    check_convert<CLDequantizationLayer>(quantized, given, [&] { return uniform(random, -200, 300); });
            };
            if (settings().full || variant % 7 == 0 || variant == 2)
                run_case(
                    text(variant == 0 ? "small/" : "", "convert/", elements[codes].name, "/", elements[other].name),
                    body);
            ++variant;
        }
}

DEVICE_TEST("quantize/lengths that change, down to none")
{
    check_quantize(dense({700, 4}, elements[1]).set_changing_dimensions({0, 1}), {Coordinates(0), true}, true,
                   [&] { return uniform(random, -1, 2); }, {}, {{1, 4}, {0, 3}, {64, 1}, {699, 2}});
}

DEVICE_TEST("hazard/quantization's divisions are correctly rounded")
{
    constexpr size_t length = 64;
    float scale = 0;
    const auto value = [&, n = size_t{0}]() mutable -> Real {
        if (n++ % length > 0)
            return near_a_tie(scale, 127, random);
        const auto largest = static_cast<float>(std::exp2(uniform(random, -110, 127.9)));
        scale = largest / 127;
        return largest;
    };
    for (const bool asymmetric : {false, true})
        check_quantize(dense({length, 3000}, elements[0]), {Coordinates(0)}, asymmetric, value);
    for (int turn = 0; turn < 20; ++turn)
    {
        scale = static_cast<float>(std::exp2(uniform(random, -20, 20)));
        const TensorShape shape(4000);
        check_convert<CLQuantizationLayer>(dense(shape, elements[0]),
                                           TensorInfo(shape, 1, DataType::QSYMM16, {scale, 0}),
                                           [&] { return near_a_tie(scale, turn % 2 == 0 ? 32767 : 9, random); });
    }
    const Values ends = repeated({3e38L, -3e38L}, length);
    CHECK(std::isfinite(check_quantize(dense({length, 3000}, elements[0]), {Coordinates(0)}, true,
                                       [&, n = size_t{0}]() mutable { return ends[n++ % length]; })[0]));
}
