// Windows: clfold's own class, ACL's, and the C routine.

#include "tests/reference/Pooling.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/core/Require.h"
#include "tests/harness/ReductionCase.h"
#include "tests/harness/Routines.h"

#include <cfloat>
#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;
using Values = std::vector<Real>;

namespace
{
struct Windows
{
    const char *name;
    TensorShape shape;
    PoolInfo info;
    View input{};
    View output{};
    /** It runs at these too, if there are any. */
    std::vector<TensorShape> later{};
};

constexpr PoolingType any = PoolingType::MAX;
const View tight{1, 1, 0, 0, false, 0};
const View ends{0, 1, 0, 0, false, 0};

/** The first few are small enough for a simulator. */
constexpr size_t small_windows = 4;
const std::vector<Windows> all_windows{
    {"nhwc", {32, 9, 8, 2}, {any, {1, 2}, {3, 3}, {2, 2}, {1, 1}, {1, 1}}, ends, ends},
    {"nchw", {11, 13, 5}, {any, {0, 1}, {3, 2}, {1, 1}, {2, 0}, {1, 1}}, tight, tight},
    {"dilated", {9, 8, 7, 2}, {any, {0, 1, 2}, {2, 3, 2}, {2, 1, 3}, {1, 2, 0}, {0, 2, 1}, {3, 2, 2}, true}, tight},
    {"sequence", {6, 50, 2}, {any, {1}, {5}, {2}, {2}, {2}, {}, true}, ends, tight},
    {"long-runs", {16, 40, 300, 9}, {any, {1, 2}, {3, 5}, {1, 1}, {1, 2}, {1, 2}}, {}, {0, 1, 1}},
    {"many-planes", {23, 21, 1301}, {any, {0, 1}, {3, 3}, {2, 2}, {}, {}, {}, true}},
    {"many-rows", {301, 1003}, {any, {0}, {3}, {2}, {1}, {1}}},
    {"odd-channels", {3, 31, 29, 3}, {any, {2, 1}, {2, 3}, {3, 4}}, {1, 1, 2}, {0, 2}},
    {"volumes", {8, 6, 7, 9}, {any, {1, 2, 3}, {2, 2, 3}, {2, 2, 2}, {0, 1, 1}, {1, 0, 1}}},
    {"large-windows", {40, 37, 3}, {any, {0, 1}, {33, 35}, {3, 2}, {16, 17}, {16, 17}}, {0, 1, 0, 0, true}},
    {"whole-planes", {7, 7, 300}, {any, {0, 1}, {7, 7}}},
    {"large-blocks", {8, 100, 50}, {any, {1, 2}, {24, 10}, {25, 10}}},
    {"changing",
     {8, 30, 20, 3},
     {any, {1, 2}, {3, 3}, {2, 2}, {1, 0}, {1, 0}, {}, true},
     {},
     {},
     {{8, 3, 3, 1}, {8, 17, 20, 2}, {5, 30, 4, 3}}}};

const std::vector<size_t> types{0, 1, 2, 3, 6, 7, 8, 9};

std::function<Real()> values_of(DataType type, bool special, Random &random)
{
    return [=, &random]() -> Real {
        if (!is_data_type_float(type))
            return uniform(random, -128, 255);
        return special && random() % 64 == 0 ? std::array{not_a_number, inf, -inf}[random() % 3]
                                             : uniform(random, -4, 3);
    };
}

/** Calls @p each with every output's number and the position of its maximum. */
void run_and_check(CLStagedFunction &function, const PoolInfo &info, TestTensor &input, TestTensor &output,
                   const std::function<void(uint64_t, const std::optional<Coordinates> &)> &each = {})
{
    function.run();
    output.fetch();
    INFO("plan: " << function.plan());
    const reference::Tensor given = input.on_host();
    const reference::Tensor got = output.on_host();
    reference::Verdict verdict;
    for (uint64_t n = 0; n < output.info()->tensor_shape().total_size(); ++n)
        if (const auto best = reference::check_pool(info, given, got, n, verdict.comparing()); each)
            each(n, best);
    expect_right(verdict);
}

void check_pool(const Windows &windows, const Element &element, size_t variant, Random &random)
{
    PoolInfo info = windows.info;
    const bool quantized = is_data_type_quantized(element.type);
    info.type = variant % 7 == 6 && !quantized ? PoolingType::L2 : static_cast<PoolingType>(variant % 2);
    info.count_padding = info.type != PoolingType::MAX && variant % 4 > 1;
    TensorInfo given = viewed(dense(windows.shape, element), windows.input);
    TestTensor input(windows.later.empty() ? given : given.set_changing_dimensions({0, 1, 2, 3}));
    const TensorShape shape = reference::pooled_shape(info, windows.shape);
    TensorInfo result = dense(shape, element);
    if (element.type != DataType::F64 &&
        (variant % 5 == 4 || (info.type == PoolingType::L2 && !is_data_type_float(element.type))))
        result = dense(shape, elements[0]);
    else if (quantized && variant % 3 == 2)
        result.set_quantization_info({0.04F, 3});
    TestTensor output(viewed(result, windows.output));
    CLPool function;
    function.configure(&input, &output, info);
    const size_t programs = CLKernelLibrary::get().get_compile_context().num_built_programs();
    for (size_t n = 0; n <= 2 * windows.later.size(); ++n)
    {
        if (n > 0)
        {
            const TensorShape &lengths = windows.later[(n - 1) / 2];
            input.follow_lengths(windows.shape, lengths, n % 2 == 0);
            output.follow_lengths(shape, reference::pooled_shape(info, lengths), n % 2 == 0);
        }
        input.fill(values_of(element.type, variant % 3 == 1, random));
        run_and_check(function, info, input, output);
    }
    CHECK(CLKernelLibrary::get().get_compile_context().num_built_programs() == programs);
}

Windows random_windows(Random &random)
{
    const auto below = [&](size_t end) { return static_cast<size_t>(random() % end); };
    const auto up_to = [&](size_t most) { return 1 + below(most); };
    const auto view = [&] {
        return random() % 3 > 0 ? View{} : View{up_to(4) - 1, up_to(2), up_to(3) - 1, 0, up_to(4) == 1};
    };
    Windows windows{"", {up_to(3) == 1 ? up_to(20) : 4 * up_to(8), up_to(14), up_to(14), up_to(5)}, {}, view(), view()};
    PoolInfo &info = windows.info;
    std::array axes{0, 1, 2, 3};
    std::shuffle(axes.begin() + static_cast<int>(random() % 2), axes.end(), random);
    info.ceil = random() % 2 == 0;
    for (size_t n = 0, count = up_to(3); n < count; ++n)
    {
        info.axes.set(n, axes.at(3 - n));
        info.window.set(n, up_to(up_to(7)));
        info.stride.set(n, up_to(up_to(4)));
        info.dilation.set(n, random() % 4 == 0 ? up_to(3) : 1);
        const size_t span = (info.window[n] - 1) * info.dilation[n] + 1;
        const size_t length = windows.shape[static_cast<size_t>(info.axes[n])];
        info.pad_before.set(n, below(span));
        info.pad_after.set(n, std::max(below(span + 1), span - std::min(span, length + info.pad_before[n])));
    }
    return windows;
}
} // namespace

TEST_CASE("pools: each kind of window in each type")
{
    size_t variant = 0;
    for (size_t t = 0; t < types.size(); ++t)
        for (size_t n = 0; n < all_windows.size(); ++n, ++variant)
            for (size_t own = variant; own < variant + (settings().full ? 2 : 1); ++own)
                if (settings().full || t == 0 || n == t % small_windows)
                    run_case(
                        text(t == 0 && n < small_windows ? "small/" : "", "pool/", elements[types[t]].name, "/",
                             all_windows[n].name, "/", own),
                        [&](Random &random) { check_pool(all_windows[n], elements[types[t]], own + t / 2, random); });
}

TEST_CASE("pools: random windows, views and types")
{
    for (size_t n = 0; n < (settings().full ? 300 : 3); ++n)
    {
        const auto body = [](Random &random) {
            const Windows windows = random_windows(random);
            const PoolInfo &info = windows.info;
            INFO(text(windows.shape, " along ", info.axes, ": window ", info.window, ", stride ", info.stride,
                      ", dilation ", info.dilation, ", padding ", info.pad_before, info.pad_after));
            check_pool(windows, elements[types[random() % types.size()]], random() % 420, random);
        };
        run_case(text("random-pool/", n), body);
    }
}

TEST_CASE("pools: ACL's class, with its indices")
{
    for (const bool nhwc : {false, true})
    {
        const auto body = [&](Random &random) {
            TensorInfo given(nhwc ? TensorShape(8, 7, 5, 2) : TensorShape(7, 5, 8, 2), 1, DataType::F16,
                             nhwc ? DataLayout::NHWC : DataLayout::NCHW);
            const PoolInfo info{PoolingType::MAX,
                                nhwc ? Coordinates(1, 2) : Coordinates(0, 1),
                                {3, 2},
                                {2, 2},
                                {1, 1},
                                {1, 1},
                                {},
                                true};
            const TensorShape shape = reference::pooled_shape(info, given.tensor_shape(), true);
            TestTensor input(viewed(given, {0, 1, 8}).set_data_layout(given.data_layout()));
            TestTensor output(TensorInfo(shape, 1, DataType::F16));
            TestTensor indices(TensorInfo(shape, 1, DataType::U32));
            input.fill([&] { return random() % 4 == 0 ? -inf : static_cast<Real>(random() % 3); });
            PoolingLayerInfo acl(PoolingType::MAX, Size2D(3, 2), DataLayout::UNKNOWN,
                                 {2, 2, 1, 1, DimensionRoundingType::CEIL});
            for (const bool within : {false, true})
            {
                acl.use_kernel_indices = within;
                CLPoolingLayer function;
                function.configure(&input, &output, acl, &indices);
                Values expected;
                run_and_check(function, info, input, output, [&](uint64_t n, const std::optional<Coordinates> &best) {
                    const Coordinates at = best.value_or(Coordinates());
                    const auto tap = [&](size_t d) {
                        return at[d] + 1 - 2 * static_cast<int>(n / shape.total_size_lower(d) % shape[d]);
                    };
                    const size_t in_item = given.offset_element_in_bytes({at[0], at[1], at[2]}) / given.element_size();
                    expected.push_back(!best    ? 0
                                       : within ? tap(nhwc ? 1 : 0) + 3 * tap(nhwc ? 2 : 1)
                                                : static_cast<int>(in_item));
                });
                indices.fetch();
                CHECK(indices.values() == expected);
            }
        };
        run_case(nhwc ? "small/pool/indices" : "pool/indices in NCHW", body);
    }
}

DEVICE_TEST("pool/ACL's options")
{
    const auto pooled = [](const Values &values, const PoolingLayerInfo &info) {
        TestTensor input(dense({values.size()}, elements[0]));
        CLTensor filled_in;
        CLPoolingLayer function;
        function.configure(&input, &filled_in, info);
        TestTensor output(*filled_in.info());
        function.configure(&input, &output, info);
        input.fill(values);
        function.run();
        output.fetch();
        return output.values();
    };
    // The last window starts in the padding.
    PoolingLayerInfo info(PoolingType::AVG, Size2D(2, 1), DataLayout::NCHW, {2, 1, 1, 0, DimensionRoundingType::CEIL});
    CHECK(pooled({2, 4, 8}, info) == Values{1, 6, 0});
    info.exclude_padding = true;
    CHECK(pooled({2, 4, 8}, info) == Values{2, 6, 0});
    info.pool_type = PoolingType::MAX;
    CHECK(pooled({-inf, 4, 8}, info) == Values{-inf, 8, -inf});
    info.use_inf_as_limit = false;
    CHECK(pooled({-inf, 4, 8}, info) == Values{-FLT_MAX, 8, -FLT_MAX});
    expect_close(pooled({1, -7}, PoolingLayerInfo(PoolingType::L2, DataLayout::NCHW)), {5}, 1e-5L);
}

DEVICE_TEST("pool/a global window whose length changes, configured while it is short")
{
    TestTensor input(dense({8, 2, 3}, elements[0]).set_changing_dimensions(Coordinates(0)));
    TestTensor output(dense({1, 1, 3}, elements[0]));
    input.follow_lengths({8, 2, 3}, {4, 2, 3}, true);
    PoolingLayerInfo info(PoolingType::MAX, DataLayout::NCHW);
    info.use_inf_as_limit = false;
    CLPoolingLayer function;
    function.configure(&input, &output, info);
    input.fill([n = 0]() mutable { return n++; });
    run_and_check(function, {PoolingType::MAX, {0, 1}, {4, 2}}, input, output);
}

DEVICE_TEST("hazard/pools, through the C routine")
{
    TestTensor x(dense({4}, elements[0]));
    TestTensor y(dense({4}, elements[0]));
    const auto pool = [&](size_t before, size_t after) {
        const clfold_tensor input{x.cl_buffer()(), 0, CLFOLD_F32, 1, {4}, nullptr, 0, 0};
        const clfold_tensor output{y.cl_buffer()(), 0, CLFOLD_F32, 1, {4}, nullptr, 0, 0};
        const clfold_pooling pooling{CLFOLD_AVERAGE_POOL, 1, {0}, {2}, {1}, {before}, {after}, {1}, 0, 0};
        const CLBlastStatusCode status = clfold_pool(nullptr, &pooling, &output, &input, c_queue(), nullptr);
        y.fetch();
        return status;
    };
    // Two calls that differ only in which end is padded; and a sum that passes the largest float.
    x.fill({2, 4, 0x1p127L, 0x1p127L});
    CHECK_SUCCEEDS(pool(1, 0));
    expect_close(y.values(), {2, 3, 0x1p126L, 0x1p127L}, 1e-6L);
    CHECK_SUCCEEDS(pool(0, 1));
    expect_close(y.values(), {3, 0x1p126L, 0x1p127L, 0x1p127L}, 1e-6L);
    CHECK_FAILS(pool(2, 0), CLBlastInvalidValue,
                "a padding of 2 before axis 0 leaves nothing in the first window, which spans 2");
    CHECK_FAILS(pool(0, 0), CLBlastInvalidValue, "y has shape (4), but a pool of (4) gives (3)");
}
