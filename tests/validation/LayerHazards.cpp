// Inputs of kinds that break layers, each with its right answer spelt out.

#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/CL/functions/CLBiasAdd.h"
#include "arm_compute/runtime/CL/functions/CLSoftmax.h"
#include "src/core/Require.h"
#include "tests/harness/LayerCase.h"

#include <cfloat>
#include <cmath>
#include <numeric>

using namespace clfold;
using namespace clfold::validation;

namespace
{
using T = DataType;
using Values = std::vector<Real>;

struct Hazard
{
    const char *name;
    const char *op;
    DataType type;
    size_t length;
    /** Both are repeated to fill the row. */
    Values values;
    Values expected;
    Real tolerance = 1e-5L;
    bool negative_beta = false;
};

void check_hazards(const std::vector<Hazard> &hazards)
{
    for (const Hazard &hazard : hazards)
    {
        const auto body = [&](Random &random) {
            LayerCase test{hazard.op, TensorInfo(TensorShape(hazard.length), 1, hazard.type)};
            test.extras = hazard.negative_beta;
            expect_close(apply(test, repeated(hazard.values, hazard.length), random),
                         repeated(hazard.expected, hazard.length), hazard.tolerance);
        };
        run_case(std::string("hazard/") + hazard.op + "/" + hazard.name, body);
    }
}
} // namespace

TEST_CASE("hazards: normalisations keep their range and precision")
{
    const Real half_root = std::sqrt(0.5L);
    check_hazards({
        {"variance cancels", "layer_norm", T::F32, 768, {1000.125, 999.875}, {0.99968, -0.99968}, 1e-3L},
        {"constant row", "layer_norm", T::F32, 256, {1234}, {0}},
        {"huge constant row", "layer_norm", T::F32, 256, {1e30L}, {0}},
        {"variance overflows", "layer_norm", T::F32, 256, {3e38L, -3e38L}, {1, -1}},
        {"half variance overflows", "layer_norm", T::F16, 128, {300, -300}, {1, -1}, 1e-3L},
        {"epsilon lost in half", "l2_normalize", T::F16, 128, {0}, {0}},
        {"squares overflow", "l2_normalize", T::F32, 2, {1e30L, -1e30L}, {half_root, -half_root}},
        {"the norm overflows", "l2_normalize", T::F32, 256, {3e38L}, {0.0625}},
        {"epsilon is the floor", "l2_normalize", T::F32, 256, {1e-30L}, {1e-24L}},
        {"vector tail", "rms_norm", T::F32, 5, {1, 1, 1, 1, -4}, {0.5, 0.5, 0.5, 0.5, -2}},
        {"half squares overflow", "rms_norm", T::F16, 1024, runs({{1, 10000}, {1023, 0}}), runs({{1, 32}, {1023, 0}}),
         1e-3L},
    });
}

TEST_CASE("hazards: softmax takes any logits")
{
    Values rising(100000);
    std::generate(rising.begin(), rising.end(), [n = 0]() mutable { return std::ldexp(Real{1}, -14) * n++; });
    Values shares = rising;
    const Real step = std::ldexp(Real{1}, -14);
    for (Real &share : shares)
        share = std::exp(share) * std::expm1(step) / std::expm1(step * 100000);
    check_hazards({
        {"masked row", "softmax", T::F32, 3, {-10000, -10001, -10002}, {0.66524096, 0.24472847, 0.09003057}},
        {"whole slices of -inf", "softmax", T::F32, 4096, runs({{4095, -inf}, {1, 0}}), runs({{4095, 0}, {1, 1}})},
        {"only -inf", "softmax", T::F32, 4096, {-inf}, {not_a_number}},
        {"+inf", "softmax", T::F32, 4096, runs({{1, inf}, {4095, 0}}), {not_a_number}},
        {"the largest logits", "softmax", T::F32, 4096, {FLT_MAX, -FLT_MAX}, {1.0L / 2048, 0}},
        {"the lowest logits", "softmax", T::F32, 4096, {-FLT_MAX}, {1.0L / 4096}},
        {"rising logits", "softmax", T::F32, rising.size(), rising, shares},
        {"negative beta", "softmax", T::F32, 4, {0, 200}, {0.5, 0}, 1e-5L, true},
        {"long half row", "softmax", T::F16, 16384, {0}, {1.0L / 16384}},
        {"logarithm", "log_softmax", T::F32, 4, {0}, {-std::log(4.0L)}},
        {"a share below every float", "log_softmax", T::F32, 4, {0, -3e38L}, {-std::log(2.0L), -3e38L}},
    });
}

TEST_CASE("hazards: softmax neither rounds nor overflows beta * x + mask")
{
    struct Logits
    {
        const char *name;
        double beta;
        Values x;
        Values mask;
        /** beta * x + mask, less its maximum. */
        Values gaps;
        bool as_logarithm_too = true; // near 0, a logarithm's bound is not relative
    };
    const Real big = std::ldexp(Real{1}, 127);
    const std::vector<Logits> all{
        {"the mask cancels a logit", 1, {1e8, 1.5, -2}, {-1e8, 0, 0}, {-1.5, 0, -3.5}},
        {"the mask cancels a product", 0.75, {16777215, 0, 1}, {-12582912, 0, 0}, {-1.5, -0.75, 0}},
        {"the mask has a fraction", 1, {20, -20}, {-3.3F, 0}, {0, -40 + Real{3.3F}}, false},
        {"a fraction far into the tail",
         1,
         {18.453331F, 4.3283567F},
         {0.8651848F, -69.01707F},
         {0, Real{4.3283567F} - 69.01707F - 18.453331F - 0.8651848F},
         false},
        {"all is masked", 1, {1, 2, 3}, {-1e9, -1e9, -1e9}, {-2, -1, 0}},
        {"only the lowest is left", 1, {-FLT_MAX, 1e35L, 0}, {0, -inf, -inf}, {0, -inf, -inf}},
        {"all the sums overflow", 1, {-1e35L, -2e35L}, {-FLT_MAX, -FLT_MAX}, {0, -1e35L}},
        {"all the products overflow", 1e30, {-1e10, -2e10}, {0, 0}, {0, -inf}},
        {"the product overflows", 8, {big, big, 0}, {0, -1, 0}, {0, -1, -inf}},
        {"the difference overflows", 0.25, {big, -big, 0}, {}, {0, -big / 2, -big / 4}},
        {"beta is 0", 0, {big, -big, 0}, {}, {0, 0, 0}},
        {"the least beta", 1e-30, {1, -inf, 3}, {}, {0, -inf, 0}},
        {"the greatest beta", 1e30, {1, 3, 3}, {}, {-2e30L, 0, 0}},
    };
    for (const Logits &logits : all)
        for (const bool logarithm : {false, true})
        {
            const auto body = [&](Random &) {
                const TensorInfo row(TensorShape(logits.x.size()), 1, T::F32);
                TestTensor x(row);
                TestTensor mask(row);
                TestTensor y(row);
                x.fill(logits.x);
                if (!logits.mask.empty())
                    mask.fill(logits.mask);
                CLSoftmax softmax;
                softmax.configure(&x, logits.mask.empty() ? nullptr : &mask, &y, {{0}, logits.beta, logarithm});
                softmax.run();
                y.fetch();
                Real total = 0;
                for (const Real gap : logits.gaps)
                    total += std::exp(gap);
                Values expected;
                for (const Real gap : logits.gaps)
                    expected.push_back(logarithm ? gap - std::log(total) : std::exp(gap) / total);
                const Values results = y.values();
                expect_close(results, expected, 1e-5L);
                CHECK(*std::max_element(results.begin(), results.end()) <= (logarithm ? 0 : 1));
            };
            if (!logarithm || logits.as_logarithm_too)
                run_case(std::string(logarithm ? "hazard/log_softmax/" : "hazard/softmax/") + logits.name, body);
        }
}

TEST_CASE("hazards: ordinary logits beside those that need care")
{
    // Each row has 512 keys: a first stretch, a second, and the rest. A mask of -inf hides a NaN.
    struct Stretch
    {
        Real x, mask;
    };
    const std::vector<std::array<Stretch, 3>> rows{
        {{{1, -60000}, {2, 0}, {NAN, -inf}}},    {{{NAN, -inf}, {inf, -inf}, {3, 0.5}}},
        {{{1, 0}, {4000, -2998}, {-inf, 0}}},    {{{1, 0}, {30, 8}, {41, 8}}},
        {{{1, -60000}, {2, -60000}, {0, -inf}}}, {{{0, -30}, {0, -34}, {0, -36}}},
        {{{40, 1}, {44, 1}, {36, 1}}},
    };
    constexpr size_t keys = 512;
    constexpr double beta = 0.75;
    for (const DataType type : {T::F16, T::F32})
        run_case(detail::text("hazard/masked rows of both kinds/", type), [&](Random &) {
            Values x;
            Values mask;
            Values expected;
            for (const std::array<Stretch, 3> &row : rows)
            {
                Values logits;
                for (size_t key = 0; key < keys; ++key)
                {
                    const Stretch &own = row.at(key < 130 ? 0 : key < 140 ? 1 : 2);
                    x.push_back(own.x);
                    mask.push_back(own.mask);
                    logits.push_back(own.mask == -inf ? -inf : beta * own.x + own.mask);
                }
                const Real top = *std::max_element(logits.begin(), logits.end());
                const auto add = [&](Real total, Real logit) { return total + std::exp(logit - top); };
                const Real total = std::accumulate(logits.begin(), logits.end(), Real{0}, add);
                for (const Real logit : logits)
                    expected.push_back(std::exp(logit - top) / total);
            }
            const TensorInfo info(TensorShape(keys, rows.size()), 1, type);
            TestTensor input(info);
            TestTensor added(info);
            TestTensor output(info);
            input.fill(x);
            added.fill(mask);
            CLSoftmax softmax;
            softmax.configure(&input, &added, &output, {{0}, beta});
            softmax.run();
            output.fetch();
            const Values results = output.values();
            const Real rounding = type == T::F16 ? 0x1p-11L : 0;
            size_t wrong = 0;
            for (size_t n = 0; n < results.size(); ++n)
                wrong += std::abs(results[n] - expected[n]) <= (1e-5L + rounding) * expected[n] + rounding * 0x1p-14L
                             ? 0U
                             : 1U;
            CHECK(wrong == 0);
        });
}

DEVICE_TEST("hazard/a quantized softmax takes any product of beta and the scale")
{
    const auto codes = [](float scale, double beta) {
        TestTensor x(TensorInfo(TensorShape(4), 1, T::QASYMM8, {scale, 200}));
        TestTensor y(TensorInfo(TensorShape(4), 1, T::QASYMM8, {1.0F / 256, 0}));
        x.fill({7, 9, 7, 9});
        CLSoftmax softmax;
        softmax.configure(&x, nullptr, &y, {{0}, beta, false});
        softmax.run();
        y.fetch();
        return y.values();
    };
    CHECK(codes(1e37F, 1e30) == Values{0, 128, 0, 128});
    CHECK(codes(1e37F, -1e30) == Values{128, 0, 128, 0});
    CHECK(codes(1e-30F, 1e-30) == Values{64, 64, 64, 64});
    CHECK(codes(1e-30F, 1e30 * std::log(3.0) / 2) == Values{32, 96, 32, 96});
}

DEVICE_TEST("hazard/GELU keeps its relative accuracy far into its tail")
{
    Values values{0, 1e-30L, -1e-30L, 3e-38L, -3e-38L, 3e38L, -3e38L, 1e4, -1e4};
    for (int n = -30000; n <= 30000; ++n)
        values.push_back(static_cast<float>(n) / 1999);
    TestTensor x(TensorInfo(TensorShape(1, values.size()), 1, T::F32));
    TestTensor bias(TensorInfo(TensorShape(1), 1, T::F32));
    TestTensor y(*x.info());
    x.fill(values);
    bias.fill(Values{0});
    CLBiasAdd gelu;
    gelu.configure(&x, &bias, &y, 0, Activation::GELU);
    gelu.run();
    y.fetch();
    const Values results = y.values();
    size_t wrong = 0;
    for (size_t n = 0; n < values.size(); ++n)
    {
        const Real expected = values[n] / 2 * std::erfc(-values[n] / std::sqrt(2.0L));
        const Real tolerance = std::abs(expected) < FLT_MIN ? FLT_MIN : std::abs(expected) * 1e-5L;
        wrong += std::abs(results[n] - expected) <= tolerance ? 0U : 1U;
    }
    CHECK(wrong == 0);
}

DEVICE_TEST("hazard/a mask that slides by one element for each row")
{
    TestTensor x(TensorInfo(TensorShape(64, 5), 1, T::F32));
    TestTensor y(*x.info());
    TestTensor line(TensorInfo(TensorShape(68), 1, T::F32));
    x.fill(Values(320, 1));
    line.fill(repeated({0, -inf}, 68));
    TensorInfo windows;
    windows.init(TensorShape(64, 5), 1, T::F32, Strides(4, 4), 0, size_t{68} * 4);
    CLTensor mask;
    mask.allocator()->init(windows);
    mask.allocator()->import_memory(line.cl_buffer(), line.info()->offset_first_element_in_bytes()).throw_if_error();
    CLSoftmax softmax;
    softmax.configure(&x, &mask, &y, {{0, 1}});
    softmax.run();
    y.fetch();
    Values expected;
    for (size_t n = 0; n < 320; ++n)
        expected.push_back((n + n / 64) % 2 == 0 ? 1.0L / 160 : 0);
    expect_close(y.values(), expected, 1e-5L);
}

DEVICE_TEST("hazard/SiLU and GELU's tanh form keep their tails")
{
    for (const Activation activation : {Activation::GELU_TANH, Activation::SILU})
    {
        const bool is_silu = activation == Activation::SILU;
        TestTensor x(dense({2200}, elements[0]));
        TestTensor zero(dense({1}, elements[0]));
        x.fill([is_silu, n = 0]() mutable { return n++ == 0 ? -inf : (n / 100.0L - 10) * (is_silu ? 9.1L : 1); });
        zero.fill([] { return 0; });
        std::vector<Real> expected = x.values();
        for (Real &y : expected)
            y = y == -inf ? 0
                          : y / (1 + std::exp(is_silu ? -y : -2 * std::sqrt(2 / M_PIl) * (y + 0.044715L * y * y * y)));
        CLBiasAdd add;
        add.configure(&x, &zero, &x, 0, activation);
        add.run();
        x.fetch();
        expect_close(x.values(), expected, 1e-5L);
    }
}
