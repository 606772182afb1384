#include "arm_compute/core/GPUTarget.h"
#include "arm_compute/core/Helpers.h"
#include "src/describe/TensorChecks.h"
#include "tests/reference/Elements.h"

#include <doctest/doctest.h>

#include <random>
#include <set>

using namespace arm_compute;

namespace
{
class HostTensor : public ITensor
{
public:
    explicit HostTensor(const TensorInfo &info) : _info(info), _bytes(info.total_size()) {}
    ITensorInfo *info() const override { return &_info; }
    uint8_t *buffer() const override { return _bytes.data(); }

private:
    mutable TensorInfo _info;
    mutable std::vector<uint8_t> _bytes;
};

std::multiset<size_t> bytes_of(const TensorInfo &info, size_t start)
{
    std::multiset<size_t> bytes;
    const auto add = [&](size_t offset) {
        for (size_t byte = 0; byte < info.element_size(); ++byte)
            bytes.insert(offset + byte);
    };
    reference::for_each_offset(info, ~reference::AxisSet(), start, add);
    return bytes;
}
} // namespace

TEST_CASE("a shape does not count trailing ones")
{
    TensorShape shape(4, 1, 3, 1, 1);
    CHECK(shape.num_dimensions() == 3);
    CHECK(shape[5] == 1);
    CHECK(shape.total_size() == 12);
    shape.remove_dimension(2);
    CHECK(shape == TensorShape(4));
    shape.remove_dimension(0);
    CHECK(shape == TensorShape(1));
    CHECK(TensorShape().total_size() == 0);
    CHECK(TensorShape().set(2, 5) == TensorShape(1, 1, 5));
    CHECK_THROWS_AS(shape.set(6, 2), std::runtime_error);
}

TEST_CASE("padding moves the strides and the offset")
{
    TensorInfo info(TensorShape(5, 4, 2), 1, DataType::F16);
    CHECK(info.strides_in_bytes() == Strides(2, 10, 40));
    CHECK(info.extend_padding(PaddingSize(1, 2, 0, 1)));
    CHECK_FALSE(info.extend_padding(PaddingSize(1, 1, 0, 0)));
    CHECK(info.strides_in_bytes() == Strides(2, 16, 80));
    CHECK(info.offset_first_element_in_bytes() == 18);
    CHECK(info.total_size() == 160);
    CHECK_THROWS_AS(info.clone()->set_is_resizable(false).extend_padding(PaddingSize(9)), std::runtime_error);
}

TEST_CASE("a window slides over every slice")
{
    Window window;
    window.use_tensor_dimensions(TensorShape(4, 3, 2, 5));
    window.set(3, Window::Dimension(1, 5, 2));
    std::vector<std::pair<int64_t, int64_t>> visited;
    Window slice = window.first_slice_window_2D();
    do
        visited.emplace_back(slice[2].start(), slice[3].start());
    while (window.slide_window_slice_2D(slice));
    CHECK(visited == decltype(visited){{0, 1}, {1, 1}, {0, 3}, {1, 3}});
    CHECK(slice.y().end() == 3);
}

TEST_CASE("an iterator keeps step with the window")
{
    TensorInfo info(TensorShape(5, 4, 3), 1, DataType::S32);
    info.extend_padding(PaddingSize(1));
    const HostTensor tensor(info);
    Window window;
    window.use_tensor_dimensions(info.tensor_shape());
    window.set(Window::DimX, Window::Dimension(1, 5, 2));
    Iterator iterator(&tensor, window);
    int visits = 0;
    const auto visit = [&](const Coordinates &position) {
        CHECK(iterator.ptr() == tensor.ptr_to_element(position));
        ++visits;
    };
    execute_window_loop(window, visit, iterator);
    CHECK(visits == 24);
}

TEST_CASE("a status carries its reason through the macros")
{
    const auto inner = [](int n) -> Status {
        ARM_COMPUTE_RETURN_ERROR_ON(n < 0);
        ARM_COMPUTE_RETURN_ERROR_ON_MSG(n == 0, "zero");
        return {};
    };
    const auto outer = [&](int n) -> Status {
        ARM_COMPUTE_RETURN_ON_ERROR(inner(n));
        return {};
    };
    CHECK(bool(outer(1)));
    CHECK(outer(-1).error_description() == "n < 0");
    CHECK_THROWS_WITH_AS(ARM_COMPUTE_ERROR_THROW_ON(outer(0)), "zero", std::runtime_error);
}

TEST_CASE("overlap agrees with a list of every byte")
{
    std::mt19937 random(5);
    const auto any_view = [&] {
        const DataType type = random() % 2 == 0 ? DataType::U8 : DataType::F16;
        const auto stride = [&] { return random() % 14 * data_size_from_type(type); };
        TensorInfo info;
        info.init(TensorShape(1 + random() % 3, 1 + random() % 3, 1 + random() % 2), 1, type,
                  Strides(stride(), stride(), stride()), 0, 1000);
        return info;
    };
    for (int n = 0; n < 2000; ++n)
    {
        const TensorInfo a = any_view();
        const TensorInfo b = any_view();
        const size_t start = random() % 40;
        const std::multiset<size_t> in_a = bytes_of(a, 20);
        const std::multiset<size_t> in_b = bytes_of(b, start);
        const bool shared = std::any_of(in_b.begin(), in_b.end(), [&](size_t byte) { return in_a.count(byte) > 0; });
        REQUIRE(detail::overlap(a, 20, b, start) == shared);
        if (std::adjacent_find(in_a.begin(), in_a.end()) == in_a.end())
            REQUIRE_NOTHROW(detail::check_writable(a, "a"));
        else
            REQUIRE_THROWS(detail::check_writable(a, "a"));
    }
}

TEST_CASE("the reference's verdict fails a wrong result")
{
    const auto wrong = [](DataType type, reference::Real got, reference::Expectation expected) {
        reference::Verdict verdict;
        verdict.compare({TensorInfo(TensorShape(1), 1, type), [&](size_t) { return got; }}, 0, expected);
        return verdict.wrong == 1;
    };
    CHECK_FALSE(wrong(DataType::F16, 2050, {2049.25, 0.1}));
    CHECK(wrong(DataType::F16, 2048, {2049.25, 0.1}));
    CHECK_FALSE(wrong(DataType::F16, INFINITY, {70000, 1}));
    CHECK(wrong(DataType::F32, NAN, {1, 1}));
    CHECK(wrong(DataType::F32, 1, {NAN, 1}));
    const long double large = std::ldexp(1.0L, std::min(62, std::numeric_limits<long double>::digits - 1));
    CHECK(wrong(DataType::S64, large, {large + 1, 0}));
}

TEST_CASE("a reference's sum of many like terms does not drift")
{
    constexpr uint64_t terms = 1U << 22U;
    const reference::Real term = 1.0L / 3;
    reference::Total total;
    for (uint64_t n = 0; n < terms; ++n)
        total += term;
    CHECK(std::abs(total / terms - term) < 4096 * std::numeric_limits<reference::Real>::epsilon());
}
