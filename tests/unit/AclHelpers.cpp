// What ACL's programs use on the host.

#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/core/Validate.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/unit/Refusals.h"

#include <cmath>
#include <cstring>

using namespace clfold;

namespace
{
Status check_pair(const TensorInfo *a, const TensorInfo *b)
{
    ARM_COMPUTE_RETURN_ERROR_ON_NULLPTR(a, b);
    ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_NOT_IN(a, DataType::F16, DataType::F32);
    ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(a, 1, DataType::F16, DataType::F32);
    ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_SHAPES(a, b);
    ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DATA_TYPES(a, b);
    return {};
}

uint16_t bits_of(StoredHalf value)
{
    uint16_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}
} // namespace

TEST_CASE("ACL's macros name the function and the values")
{
    const TensorInfo floats(TensorShape(4, 3), Format::F32);
    const TensorInfo halves(TensorShape(4, 3, 1), Format::F16);
    const TensorInfo bytes(TensorShape(4, 2), Format::U8);
    const TensorInfo complex(TensorShape(4, 3), 2, DataType::F32);
    CHECK(check_pair(&floats, &floats));
    CHECK_REFUSED(check_pair(&floats, nullptr), "check_pair: pointer 2 of 2");
    CHECK_REFUSED(check_pair(&bytes, &bytes), "the type U8");
    CHECK_REFUSED(check_pair(&complex, &complex), "a tensor has 2");
    CHECK_REFUSED(check_pair(&floats, &bytes), "the shapes");
    CHECK_REFUSED(check_pair(&floats, &halves), "the types F32 and F16 differ");
    CHECK_THROWS_WITH_AS(ARM_COMPUTE_ERROR_VAR("%s is %d", "k", 3), "k is 3", std::runtime_error);
    const auto insist = [](int k) { ARM_COMPUTE_ERROR_ON(k > 2); };
    CHECK_NOTHROW(insist(2));
    CHECK_THROWS_WITH_AS(insist(3), "k > 2", std::runtime_error);
}

TEST_CASE("helpers for shapes and windows")
{
    TensorShape shape(5, 3, 2);
    CHECK((index2coords(shape, 23) == Coordinates(3, 1, 1)));
    CHECK(coords2index(shape, Coordinates(3, 1, 1)) == 23);
    CHECK_THROWS(index2coords(shape, 30));
    CHECK_THROWS(coords2index(shape, Coordinates(5, 0, 0)));
    CHECK(get_data_layout_dimension_index(DataLayout::NHWC, DataLayoutDimension::HEIGHT) == 2);
    CHECK(get_data_layout_dimension_index(DataLayout::NCHW, DataLayoutDimension::HEIGHT) == 1);

    const TensorInfo info(shape, Format::S16);
    CHECK(info.format() == Format::S16);
    CHECK(info.strides_in_bytes()[3] == 0);
    const Window window = calculate_max_window(info, Steps(4));
    CHECK((window.x().end() == 8 && window.x().step() == 4 && window.z().end() == 2));
    const Window joined = window.collapse(window, Window::DimY);
    CHECK((joined.y().end() == 6 && joined.z().end() == 1));

    TensorInfo blank;
    CHECK(auto_init_if_empty(blank, info));
    CHECK_FALSE(auto_init_if_empty(blank, TensorInfo(TensorShape(1), Format::U8)));
    CHECK((blank.tensor_shape() == shape && blank.data_type() == DataType::S16));

    permute(shape, PermutationVector(2U, 0U, 1U));
    CHECK((shape == TensorShape(2, 5, 3)));
    shape.collapse(2, 1);
    CHECK((shape == TensorShape(2, 15)));
    CHECK(shape.end() - shape.begin() == 6);
}

TEST_CASE("quantization on the host rounds halves away from zero, and saturates")
{
    const QuantizationInfo info(0.5F, 10);
    CHECK((info.scale() == std::vector{0.5F} && info.offset() == std::vector{10}));
    CHECK(QuantizationInfo().scale().empty());
    CHECK(quantize_qasymm8(1.25F, info) == 13);
    CHECK(quantize_qasymm8(1e30F, info) == 255);
    CHECK(quantize_qasymm8_signed(-1.25F, info) == 7);
    CHECK(quantize_qasymm8_signed(-1e30F, info) == -128);
    CHECK(dequantize_qasymm8(13, info) == 1.5F);
    CHECK(dequantize_qasymm8_signed(-2, info) == -6);
}

TEST_CASE("types for an app's own kernels are refused")
{
    const TensorInfo blank;
    for (const DataType type : {DataType::QSYMM8, DataType::QSYMM8_PER_CHANNEL, DataType::QASYMM16})
    {
        const TensorInfo codes(TensorShape(8), 1, type, QuantizationInfo(1));
        CHECK_REFUSED(CLReduce::validate(&codes, &blank, {ReductionOperation::MAX}),
                      type == DataType::QASYMM16 ? "QASYMM16" : "QSYMM8");
    }
}

TEST_CASE("a stored half keeps each of its values, and rounds ties to even")
{
    for (uint16_t bits = 0; bits < 0x7c00; ++bits)
    {
        const auto value_of = [](int n) {
            return std::ldexp(static_cast<float>(n < 1024 ? n : 1024 + n % 1024), std::max(n / 1024, 1) - 25);
        };
        const float value = value_of(bits);
        REQUIRE(bits_of(value) == bits);
        REQUIRE(static_cast<float>(StoredHalf(-value)) == -value);
        REQUIRE(bits_of((value + value_of(bits + 1)) / 2) == bits + bits % 2);
    }
    CHECK(std::isinf(static_cast<float>(StoredHalf(1e9F))));
    CHECK(std::isnan(static_cast<float>(StoredHalf(NAN))));
}

TEST_CASE("a size that the processor cannot hold is refused, never wrapped")
{
    const TensorInfo blank;
    constexpr uint64_t root = uint64_t{1} << 4 * sizeof(size_t);
    for (const TensorShape &shape :
         {TensorShape(root, root), TensorShape(root / 2, root / 2), TensorShape(UINT64_MAX / 2 + 9)})
    {
        const TensorInfo input(shape, 1, DataType::F32);
        CHECK_FALSE(CLReduce::validate(&input, &blank, {ReductionOperation::SUM}));
    }
}
