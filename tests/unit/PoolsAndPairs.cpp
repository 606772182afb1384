#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/describe/Pooling.h"
#include "src/plan/Repertoire.h"
#include "tests/unit/Refusals.h"

using namespace clfold;

namespace
{
using T = DataType;
using Op = ReductionOperation;

const TensorInfo image(TensorShape(7, 5, 3), 1, T::F32);
const TensorInfo codes(TensorShape(7, 5, 3), 1, T::QASYMM8, QuantizationInfo(0.5F, 3));
const TensorInfo blank;

Status pool(const PoolInfo &info, const TensorInfo &input = image)
{
    return CLPool::validate(&input, &blank, info);
}
} // namespace

TEST_CASE("a window, a stride or a padding that makes no sense is refused with its values")
{
    constexpr PoolingType max = PoolingType::MAX;
    CHECK(pool({max, {}, {7, 5}}));
    CHECK_REFUSED(pool({max, {}, {2}}), "the window is (2), and must have a value for each of 2 axes");
    CHECK_REFUSED(pool({max, {}, {2, 0}}), "the window is (2, 0), and each value must be from 1");
    CHECK_REFUSED(pool({max, {}, {2, 2}, {0, 1}}), "the stride is (0, 1)");
    CHECK_REFUSED(pool({max, {}, {2, 2}, {}, {}, {}, {1, -1}}), "the dilation is (1, " + std::to_string(SIZE_MAX));
    CHECK_REFUSED(
        pool({max, {}, {2, 3}, {}, {}, {0, 1}, {1, 3}}),
        "a window of 3 with a dilation of 3 spans 7, but axis 1 of (7, 5, 3) has 5 elements and a padding of 0 + 1");
    CHECK_REFUSED(pool({max, {}, {2, 2}, {}, {2, 0}}), "a padding of 2 before axis 0");
    CHECK_REFUSED(pool({max, {0, 1, 2, 3}, {1, 1, 1, 1}}), "1 to 3 axes, not 4");
    CHECK_REFUSED(pool({max, {0, -3}, {1, 1}}), "repeated");
    CHECK_REFUSED(pool({max, {}, {2, 2}}, TensorInfo(image.tensor_shape(), 1, T::S32)),
                  "floats and 8-bit types, not S32");
    CHECK_REFUSED(pool({PoolingType::L2, {}, {2, 2}}, codes), "an L2 pool does not take QASYMM8");
    CHECK_REFUSED(
        CLPoolingLayer::validate(&image, &blank, PoolingLayerInfo(PoolingType::AVG, 2, DataLayout::NCHW), &blank),
        "only a max pool gives indices");
    CHECK_REFUSED(CLPoolingLayer::validate(&image, &image, PoolingLayerInfo(max, DataLayout::NHWC)), "gives (7, 1, 1)");
}

TEST_CASE("a pool whose batch changes has the program that a fixed one would")
{
    TensorInfo input(TensorShape(20, 57, 57, 8), 1, T::F32, DataLayout::NHWC);
    const auto switches = [&] {
        detail::Job job = detail::describe_pool({&input, &blank}, {PoolingType::MAX, {}, {3, 3}, {2, 2}});
        return detail::Repertoire(job, DeviceProfile::load("desktop-gpu"))
            .plan_for(job)
            .value()
            .launches.front()
            .switches;
    };
    const uint64_t width = switches().WIDTH;
    input.set_changing_dimensions(Coordinates(3));
    CHECK((width > 1 && switches().WIDTH == width));
}

TEST_CASE("a pair refuses what either of its reductions would, and outputs that differ")
{
    const TensorInfo half(1, T::F16);
    CHECK(CLReduce::validate(&image, &half, &blank, {Op::MIN_MAX}));
    CHECK_REFUSED(CLReduce::validate(&image, &blank, &half, {Op::MIN_MAX}),
                  "the second output is F16, and must be F32");
    CHECK_REFUSED(CLReduce::validate(&image, &blank, &half, {Op::MIN_WITH_INDEX}), "argmin of F32 cannot give F16");
    CHECK_REFUSED(CLReduce::validate(&image, &blank, {Op::MIN_MAX}), "min_max has two results");
    CHECK_REFUSED(CLReduce::validate(&image, &blank, nullptr, {Op::MEAN_VARIANCE}), "second output");
}

TEST_CASE("quantization refuses the wrong types, and a missing scale")
{
    const TensorInfo unscaled(image.tensor_shape(), 1, T::QASYMM8);
    CHECK_REFUSED(CLQuantize::validate(&codes, &blank, &blank), "quantize takes floats, not QASYMM8");
    CHECK_REFUSED(CLQuantize::validate(&image, &codes, &blank), "cannot be QASYMM8, only S8");
    CHECK_REFUSED(CLQuantize::validate(&image, &blank, nullptr), "the tensor of scales is null");
    CHECK_REFUSED(CLQuantizationLayer::validate(&image, &unscaled), "needs a quantized type and a quantization");
    CHECK_REFUSED(CLDequantizationLayer::validate(&image, &blank), "the input is F32, and must be quantized");
    CHECK_REFUSED(CLNormalize::validate(&image, nullptr, nullptr, &unscaled), "needs a quantization");
    CHECK_REFUSED(CLNormalize::validate(&codes, nullptr, nullptr, &blank, {}, &codes), "a residual is added to floats");
    CHECK(CLSoftmax::validate(&codes, nullptr, &codes));
}
