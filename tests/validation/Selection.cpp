// Top-k, running sums and samples.

#include "tests/reference/Selection.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/Routines.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
struct Rows
{
    const char *name;
    TensorShape shape;
    int axis;
    size_t k;
    View input{};
    View output{};
    /** It runs at these too, if there are any. */
    std::vector<TensorShape> later{};
};

const View tight{1, 1, 0, 0, false, 0};

/** Between them they reach each traversal under each profile. The first few are small enough for a simulator. */
constexpr size_t small_rows = 5;
const std::vector<Rows> all_rows{
    {"short-rows", TensorShape(21, 70), 0, 3, tight, tight},
    {"ragged-rows", TensorShape(1031, 2), 0, 20, tight, tight},
    {"long-row", TensorShape(33001), 0, 50, tight, tight},
    {"all-of-a-row", TensorShape(2103), 0, 2103, tight},
    {"columns", TensorShape(35, 67), 1, 17, tight, {0, 2}},
    {"many-rows", TensorShape(64, 9000), 0, 8},
    {"channels", TensorShape(95, 90, 19), 2, 1, {}, {1, 1, 2}},
    {"strided-rows", TensorShape(777, 3, 2), 0, 300, {2, 3, 1}, {0, 1, 1, 0, true}},
    {"longer-rows", TensorShape(300007, 2), 0, 40, {3}, {2}},
    {"long-row-large-k", TensorShape(2200000), 0, 1030},
    {"long-columns", TensorShape(5, 70001), 1, 3000},
    {"tall-columns", TensorShape(301, 3001), 1, 6, tight},
    {"columns-large-k", TensorShape(8501, 70), 1, 41, {1, 1, 3}},
    {"changing", TensorShape(70000, 3), 0, 5, {}, {}, {{5, 3}, {77, 1}, {4099, 2}, {69999, 1}}}};

TensorInfo input_of(const Rows &rows, const Element &element)
{
    TensorInfo info = viewed(dense(rows.shape, element), rows.input);
    return rows.later.empty() ? info : info.set_changing_dimensions(Coordinates(0, 1));
}

/** Random, with many ties, rising, falling, or with special values strewn about. */
std::function<Real()> values_of(size_t kind, const Rows &rows, const Element &element, Random &random)
{
    const auto length = static_cast<Real>(rows.shape[static_cast<size_t>(rows.axis)]);
    const Real reach = is_data_type_float(element.type) ? 4 : 100;
    return [=, &random, n = Real{0}]() mutable -> Real {
        const Real rise = reach * std::fmod(n++, length) / length;
        if (kind % 5 == 4 && random() % static_cast<uint64_t>(length / 3 + 2) == 0 && is_data_type_float(element.type))
            return std::array<Real, 6>{not_a_number, -not_a_number, inf, -inf, -inf, -0.0L}[random() % 6];
        return kind % 5 == 1   ? random() % 2
               : kind % 5 == 2 ? rise
               : kind % 5 == 3 ? reach - rise
                               : reach * uniform(random, -0.5, 1);
    };
}

/** Runs the function at each of the rows' shapes, and has @p check say what each row's results should be. */
template <typename Check>
void run_and_check(CLStagedFunction &function, const Rows &rows, const std::vector<TestTensor *> &tensors,
                   const std::function<Real()> &values, Check check)
{
    TestTensor &input = *tensors[0];
    const auto run = [&] {
        input.fill(values);
        const reference::Tensor given = input.snapshot();
        function.run();
        INFO("plan: " << function.plan());
        std::for_each(tensors.begin() + 1, tensors.end(), [](TestTensor *tensor) { tensor->fetch(); });
        reference::Verdict verdict;
        for (uint64_t n = 0;
             n < reference::count_among(given.info, ~reference::axis_set(Coordinates(rows.axis), given.info)); ++n)
            check(given, n, verdict.comparing());
        expect_right(verdict);
    };
    run();
    at_each_shape(rows.later, tensors, run);
}

void check_top_k(const Rows &rows, const Element &element, size_t variant, Random &random)
{
    const TopKInfo info{rows.k, rows.axis, variant % 3 == 1};
    const TensorShape shape = TensorShape(rows.shape).set(static_cast<size_t>(rows.axis), rows.k);
    TestTensor input(input_of(rows, element));
    TestTensor values(viewed(dense(shape, element), rows.output));
    TestTensor indices(TensorInfo(shape, 1, variant % 4 == 3 ? DataType::S64 : DataType::S32));
    CLTopK function;
    function.configure(&input, &values, &indices, info);
    const auto check = [&](const reference::Tensor &given, uint64_t n, const reference::Expect &expect) {
        reference::check_top_k(info, given, values.on_host(), indices.on_host(), n, expect);
    };
    run_and_check(function, rows, {&input, &values, &indices}, values_of(variant, rows, element, random), check);
}

void check_cumsum(const Rows &rows, const Element &element, size_t variant, Random &random)
{
    const CumSumInfo info{rows.axis, variant % 2 == 1, variant % 3 == 1};
    const bool widens = !is_data_type_float(element.type) && variant % 4 != 2;
    const DataType type = !widens ? element.type : element.type == DataType::U64 ? DataType::F64 : DataType::S64;
    TestTensor input(input_of(rows, element));
    TestTensor other(viewed(TensorInfo(rows.shape, 1, type == DataType::BOOL ? DataType::S32 : type), rows.output));
    TestTensor &output = other.info()->data_type() == element.type && variant % 3 == 2 ? input : other;
    CLCumSum function;
    function.configure(&input, &output, info);
    const auto check = [&](const reference::Tensor &given, uint64_t n, const reference::Expect &expect) {
        reference::check_cumsum(info, given, output.on_host(), n, 1, expect);
    };
    run_and_check(function, rows, {&input, &output}, values_of(variant, rows, element, random), check);
}

void check_sample(const Rows &rows, const Element &element, size_t variant, Random &random)
{
    SampleInfo info{1, variant % 3 == 2 ? 0 : rows.k, 0.9, rows.axis};
    const TensorShape shape = TensorShape(rows.shape).set(static_cast<size_t>(rows.axis), 1, false);
    TestTensor input(input_of(rows, element));
    TestTensor numbers(TensorInfo(shape, 1, DataType::F32));
    TestTensor output(viewed(TensorInfo(shape, 1, DataType::S32), rows.output));
    CLSample function;
    function.configure(&input, &numbers, &output, info);
    const auto check = [&](const reference::Tensor &given, uint64_t n, const reference::Expect &expect) {
        reference::check_sample(info, given, numbers.on_host(), output.on_host(), n, expect);
    };
    const size_t programs = CLKernelLibrary::get().get_compile_context().num_built_programs();
    for (size_t turn = 0; turn < (rows.later.empty() && rows.shape.total_size() < 100000 ? 4 : 1); ++turn)
    {
        numbers.fill([&] { return random() % 8 == 0 ? 0 : uniform(random, 0, 0.999); });
        run_and_check(function, rows, {&input, &output, &numbers}, values_of(variant + turn, rows, element, random),
                      check);
        info = {turn == 2 ? 0 : 0.3 + static_cast<double>(turn), std::max<size_t>(rows.k / 2, 1), turn == 0 ? 1 : 0.5,
                rows.axis};
        function.set_options(info.temperature, info.k, info.top_p);
    }
    CHECK(CLKernelLibrary::get().get_compile_context().num_built_programs() == programs);
}

using Checker = void (*)(const Rows &, const Element &, size_t, Random &);

/** Each layout in F32, and without --full each other type on one of them. */
template <typename Takes>
void check_all(const char *op, Checker check, Takes takes)
{
    size_t variant = 0;
    for (size_t e = 0; e < elements.size(); ++e)
        for (size_t n = 0; n < all_rows.size() && elements[e].channels == 1 && takes(elements[e].type); ++n, ++variant)
        {
            const Rows &rows = all_rows[n];
            const bool is_large = rows.shape.total_size() > 1000000;
            if (settings().full ? !is_large || e < 2 : !is_large && (e == 0 || (n == e % small_rows && e % 3 != 2)))
                run_case(text(e == 0 && n < small_rows ? "small/" : "", op, "/", elements[e].name, "/", rows.name),
                         [&](Random &random) { check(rows, elements[e], variant + e, random); });
        }
}
} // namespace

TEST_CASE("selections: top-k")
{
    check_all("top_k", check_top_k, [](DataType) { return true; });
}

TEST_CASE("selections: running sums")
{
    check_all("cumsum", check_cumsum, [](DataType type) { return !is_data_type_quantized(type); });
}

TEST_CASE("selections: samples")
{
    check_all("sample", check_sample,
              [](DataType type) { return is_data_type_float(type) || is_data_type_quantized(type); });
}

TEST_CASE("selections: columns whose insertions are split")
{
    const Rows rows{"", TensorShape(33, 401), 1, 3, tight};
    for (const size_t e : {0U, 1U})
        run_case(text("small/split-insertion/", elements[e].name),
                 [&](Random &random) { (e == 0 ? check_top_k : check_sample)(rows, elements[e], 4, random); });
}

TEST_CASE("selections: samples of one long row, whose search is split")
{
    const Rows rows{"", TensorShape(82001), 0, 3000};
    for (const size_t variant : {2U, 6U})
        run_case(text(variant == 2 ? "small/" : "", "sample/split-search/", variant),
                 [&](Random &random) { check_sample(rows, elements[variant / 6], variant, random); });
}

DEVICE_TEST("hazard/selections, through the C routines")
{
    using Values = std::vector<Real>;
    TestTensor x(dense({4}, elements[0]));
    TestTensor y(dense({4}, elements[0]));
    TestTensor indices(dense({4}, elements[4]));
    const auto in_c = [](const TestTensor &tensor, size_t length, clfold_type type = CLFOLD_F32) {
        return clfold_tensor{tensor.cl_buffer()(), 0, type, 1, {length}, nullptr, 0, 0};
    };
    const clfold_tensor input = in_c(x, 4);
    const clfold_tensor output = in_c(y, 4);
    const clfold_tensor places = in_c(indices, 4, CLFOLD_S32);
    const auto fetched = [](TestTensor &tensor) {
        tensor.fetch();
        return tensor.values();
    };

    x.fill({-0.0L, -not_a_number, 0, inf});
    CHECK_SUCCEEDS(clfold_top_k(nullptr, 0, 4, 0, &output, &places, &input, c_queue(), nullptr));
    CHECK(fetched(indices) == Values{1, 3, 0, 2});
    CHECK(std::signbit(fetched(y)[2]));
    CHECK_FAILS(clfold_top_k(nullptr, 0, 5, 0, &output, &places, &input, c_queue(), nullptr), CLBlastInvalidValue,
                "k is 5, but the axis has a length of 4");

    x.fill({1, 0x1p127L, 0x1p127L, -0x1p127L});
    CHECK_SUCCEEDS(clfold_cumsum(nullptr, 0, 0, 0, &output, &input, c_queue(), nullptr));
    CHECK(fetched(y) == Values{1, 0x1p127L, inf, 0x1p127L});
    CHECK_SUCCEEDS(clfold_cumsum(nullptr, 0, 1, 0, &output, &input, c_queue(), nullptr));
    CHECK(fetched(y) == Values{0, 1, 0x1p127L, inf});

    // Halves are exact, so a nucleus of a half has one of the two, and a number of a half passes the first.
    x.fill({-inf, 3, -inf, 3});
    y.fill({0.5, 0, 0, 0});
    const clfold_tensor number = in_c(y, 1);
    const clfold_tensor drawn = in_c(indices, 1, CLFOLD_S32);
    for (const auto &[top_p, expected] : {std::pair{0.5, 1}, {0.51, 3}})
    {
        const clfold_sampling sampling{1, 0, top_p, 0};
        CHECK_SUCCEEDS(clfold_sample(nullptr, &sampling, 0, &drawn, &input, &number, c_queue(), nullptr));
        CHECK(fetched(indices)[0] == expected);
    }
    const clfold_sampling too_many{1, 3, 1, 2};
    CHECK_FAILS(clfold_sample(nullptr, &too_many, 0, &drawn, &input, &number, c_queue(), nullptr), CLBlastInvalidValue,
                "k is 3, and must be from 1 to the 2");
}
