// Inputs of kinds that break layers, each with its right answer spelt out.

#include "tests/harness/LayerCase.h"

#include <cfloat>
#include <cmath>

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
