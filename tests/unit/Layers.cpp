#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/unit/Refusals.h"

#include <cmath>

using namespace arm_compute;

namespace
{
using T = DataType;

TensorInfo of(const TensorShape &shape, T type = T::F32, QuantizationInfo quantization = {})
{
    return {shape, 1, type, quantization};
}

Status normalize(const TensorInfo &input, const TensorInfo &scale, const NormalizeInfo &info)
{
    return CLNormalize::validate(&input, &scale, nullptr, &input, info);
}
} // namespace

TEST_CASE("a normalisation refuses parameters of the wrong shape, with the values")
{
    const TensorInfo image = of({5, 4, 6, 2});
    CHECK(bool(normalize(image, of({5, 4}), {Normalization::LAYER, {0, 1}})));
    CHECK_REFUSED(normalize(image, of({4, 5}), {Normalization::LAYER, {0, 1}}),
                  "the scale has shape (4, 5), and must have (5, 4)");
    CHECK_REFUSED(normalize(image, of({7}), {Normalization::INSTANCE}),
                  "(7), and must have (6), one value for each channel, or broadcast");
    CHECK_REFUSED(normalize(image, of({6}), {Normalization::GROUP, {}, {}, 4}), "4 groups do not divide 6 channels");
    CHECK_REFUSED(normalize(image, of({6}), {Normalization::INSTANCE, {2}}),
                  "the channels, in axis 2, are among the normalised axes");
    CHECK_REFUSED(normalize(image, of({5}, T::F16), {}), "the scale is F16, and must be F32");
    CHECK_REFUSED(normalize(image, of({5}), {Normalization::RMS, {}, NAN}), "epsilon is nan");
    CHECK_REFUSED(normalize(of({5}, T::S32), of({5}), {}), "takes real floats or quantized codes, not S32");
    const TensorInfo other = of({5, 3});
    CHECK_REFUSED(CLNormalize::validate(&image, nullptr, nullptr, &image, {}, &other),
                  "the residual has shape (5, 3), which does not broadcast");
    CHECK_REFUSED(CLNormalize::validate(&image, nullptr, nullptr, &image, {}, nullptr, &image),
                  "only if a residual is added");
    CHECK_REFUSED(CLNormalize::validate(&image, nullptr, nullptr, &other), "the output has shape (5, 3)");
    CHECK_REFUSED(CLBiasAdd::validate(&image, &other, &image, 1), "the bias has shape (5, 3), and must have (4)");
}

TEST_CASE("a softmax refuses a mask that does not broadcast, and any other quantization than its own")
{
    const TensorInfo input = of({8, 4});
    const TensorInfo mask = of({8, 2});
    CHECK_REFUSED(CLSoftmax::validate(&input, &mask, &input),
                  "the mask has shape (8, 2), which does not broadcast to that of the input, (8, 4)");
    CHECK_REFUSED(CLSoftmaxLayer::validate(&input, &input, 1, 2), "axis 2 is outside [-2, 2)");
    CHECK_REFUSED(CLSoftmaxLayer::validate(&input, &input, INFINITY), "beta is inf");
    CHECK_REFUSED(CLSoftmaxLayer::validate(&input, &input, -1e-36F), "beta is -1e-36, but its magnitude");
    const TensorInfo codes = of({8}, T::QASYMM8_SIGNED, {0.5F, 3});
    const TensorInfo shares = of({8}, T::QASYMM8_SIGNED, {1.0F / 256, -128});
    CHECK(bool(CLSoftmaxLayer::validate(&codes, &shares)));
    CHECK_REFUSED(CLLogSoftmaxLayer::validate(&codes, &shares), "and must be (0.0625, 127)");
}

TEST_CASE("split-K refuses an accumulator that would lose accuracy")
{
    const TensorInfo partials = of({8, 4, 3}, T::F16);
    const TensorInfo output = of({8, 4});
    CHECK(bool(CLSplitKReduce::validate(&partials, nullptr, &output, {2, T::F32})));
    CHECK_REFUSED(CLSplitKReduce::validate(&partials, nullptr, &output, {2, T::F16}), "cannot accumulate in F16");
    CHECK_REFUSED(CLSplitKReduce::validate(&partials, nullptr, &output, {2, T::F32, 1, 2}), "the source is null");
    const TensorInfo products = of({8, 4, 3}, T::S32);
    const TensorInfo source = of({8, 4}, T::S32);
    const TensorInfo blank;
    CHECK(bool(CLSplitKReduce::validate(&products, &source, &blank, {2, T::UNKNOWN, 1, 1})));
}
