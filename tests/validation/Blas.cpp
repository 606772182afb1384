// The batched BLAS routines against plain loops.

#include "tests/harness/Routines.h"

#include <complex>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
using Complex = std::complex<Real>;

struct Precision
{
    CLBlastPrecision code;
    Element element;
};

constexpr std::array<Precision, 5> precisions{{{CLBlastPrecisionSingle, elements[0]},
                                               {CLBlastPrecisionHalf, elements[1]},
                                               {CLBlastPrecisionDouble, elements[3]},
                                               {CLBlastPrecisionComplexSingle, elements[10]},
                                               {CLBlastPrecisionComplexDouble, elements[11]}}};

struct Shape
{
    int64_t n, increment, stride, count;
    size_t offset;
};

constexpr std::array<Shape, 4> shapes{
    {{1031, 1, 1036, 3, 1}, {77, 3, 2, 4, 5}, {1, 9, 0, 2, 0}, {300007, 1, 300007, 2, 0}}};

/** Vectors in a buffer that holds poison everywhere else. */
class Batch
{
public:
    Batch(const Element &element, const Shape &shape, Random &random) : _shape(shape), _tensor(layout(element, shape))
    {
        const double reach = std::min(1.0, 3000.0 / static_cast<double>(shape.n));
        _tensor.fill([&] { return uniform(random, -reach, 2 * reach); });
        _values = _tensor.values();
    }

    cl_mem buffer() const { return _tensor.cl_buffer()(); }

    Complex at(int64_t vector, int64_t i) const
    {
        const size_t channels = _tensor.info()->num_channels();
        const size_t n =
            static_cast<size_t>(vector * _shape.n + (_shape.increment < 0 ? _shape.n - 1 - i : i)) * channels;
        return {_values[n], channels == 2 ? _values[n + 1] : 0};
    }

private:
    static TensorInfo layout(const Element &element, const Shape &shape)
    {
        TensorInfo info = dense({shape.n, shape.count}, element);
        const auto size = static_cast<int64_t>(info.element_size());
        const int64_t step = std::abs(shape.increment);
        const auto end =
            static_cast<size_t>((shape.n - 1) * step + (shape.count - 1) * shape.stride + 1) + shape.offset;
        info.init(info.tensor_shape(), element.channels, element.type, Strides(step * size, shape.stride * size),
                  shape.offset * info.element_size(), end * info.element_size());
        return info;
    }

    Shape _shape;
    TestTensor _tensor;
    std::vector<Real> _values;
};

constexpr size_t results_offset = 3;

/** Runs @p routine on guarded results. @p expected gives each vector's result, and the magnitude that its error is a
 * share of. */
template <typename Routine, typename Expected>
void check_results(const Element &type, int64_t count, Routine routine, Expected expected)
{
    TestTensor results(viewed(dense({count}, type), {results_offset}));
    CHECK_SUCCEEDS(routine(results.cl_buffer()()));
    results.fetch();
    reference::Verdict verdict;
    for (int64_t vector = 0; vector < count; ++vector)
    {
        const auto [value, magnitude] = expected(vector);
        for (size_t channel = 0; channel < type.channels; ++channel)
            verdict.compare(results.on_host(),
                            results.info()->offset_element_in_bytes({vector}) +
                                channel * data_size_from_type(type.type),
                            {channel == 0 ? value.real() : value.imag(),
                             magnitude * (type.type == DataType::F64 ? 1e-13L : 1e-5L)});
    }
    expect_right(verdict);
}

std::pair<Complex, Real> asum_of(const Batch &x, int64_t vector, int64_t n)
{
    Real sum = 0;
    for (int64_t i = 0; i < n; ++i)
        sum += std::abs(x.at(vector, i).real()) + std::abs(x.at(vector, i).imag());
    return {sum, sum};
}

void check_one_vector_routines(const Precision &precision, const Shape &s, Random &random)
{
    const Batch x(precision.element, s, random);
    const Element real{"", precision.element.type};
    const auto calling = [&](auto routine) {
        return [&, routine](cl_mem results) {
            return routine(precision.code, s.n, results, results_offset, x.buffer(), s.offset, s.increment, s.stride,
                           s.count, c_queue(), nullptr);
        };
    };
    const auto nrm2 = [&](int64_t vector) {
        Real squares = 0;
        for (int64_t i = 0; i < s.n; ++i)
            squares += std::norm(x.at(vector, i));
        return std::pair<Complex, Real>{std::sqrt(squares), std::sqrt(squares)};
    };
    const auto iamax = [&](int64_t vector) {
        const auto size = [&](int64_t i) {
            return reference::round_to_type(std::abs(x.at(vector, i).real()) + std::abs(x.at(vector, i).imag()),
                                            real.type);
        };
        int64_t best = 0;
        for (int64_t i = 1; i < s.n; ++i)
            best = size(i) > size(best) ? i : best;
        return std::pair<Complex, Real>{static_cast<Real>(best), 0};
    };
    check_results(real, s.count, calling(clfold_asum_strided_batched),
                  [&](int64_t vector) { return asum_of(x, vector, s.n); });
    check_results(real, s.count, calling(clfold_nrm2_strided_batched), nrm2);
    check_results({"", DataType::U32}, s.count, calling(clfold_iamax_strided_batched), iamax);
}

void check_dot(const Precision &precision, const Shape &s, const Shape &t, bool conjugate, Random &random)
{
    const Batch x(precision.element, s, random);
    const Batch y(precision.element, t, random);
    const auto routine = [&](cl_mem results) {
        return (conjugate ? clfold_dotc_strided_batched : clfold_dot_strided_batched)(
            precision.code, s.n, results, results_offset, x.buffer(), s.offset, s.increment, s.stride, y.buffer(),
            t.offset, t.increment, t.stride, s.count, c_queue(), nullptr);
    };
    const auto expected = [&](int64_t vector) {
        std::pair<Complex, Real> sums;
        for (int64_t i = 0; i < s.n; ++i)
        {
            const Complex product = (conjugate ? std::conj(x.at(vector, i)) : x.at(vector, i)) * y.at(vector, i);
            sums = {sums.first + product, sums.second + std::abs(product)};
        }
        return sums;
    };
    check_results(precision.element, s.count, routine, expected);
}
} // namespace

TEST_CASE("routines: asum, nrm2, iamax and dot, with offsets, increments and strides")
{
    for (size_t p = 0; p < precisions.size(); ++p)
        for (size_t n = 0; n < shapes.size(); ++n)
        {
            if (!settings().full && p > 0 && n != p % shapes.size() && !(p == 3 && n == 0))
                continue;
            const Shape &s = shapes[n];
            const std::string name = text("blas/", precisions[p].element.name, "/", s.n);
            run_case(name, [&](Random &random) { check_one_vector_routines(precisions[p], s, random); });
            const auto dots = [&](Random &random) {
                check_dot(precisions[p], s, {s.n, n % 2 == 0 ? 1 : -2, 7, s.count, 2}, false, random);
                if (settings().full || n == 0)
                    check_dot(precisions[p], {s.n, -s.increment, s.stride, s.count, s.offset},
                              {s.n,
                               n == 1   ? -1
                               : n == 2 ? 0
                                        : 1,
                               0, s.count, 0},
                              true, random);
            };
            run_case(name + "/dot", dots);
        }
}

TEST_CASE("routines: dots of windows that slide by one element")
{
    constexpr Shape windows{5, 1, 1, 20001, 0};
    for (const Precision &precision : {precisions[0], precisions[1]})
        run_case(text("blas/sliding/", precision.element.name),
                 [&](Random &random) { check_dot(precision, windows, windows, false, random); });
}

TEST_CASE("routines: asum of vectors that lie anywhere")
{
    for (const Precision &precision : {precisions[0], precisions[3]})
        for (const int64_t n : {5, 200003})
        {
            const auto body = [&](Random &random) {
                const int64_t increment = n == 5 ? 2 : 1;
                const Batch first(precision.element, {n, increment, 11, 3, 1}, random);
                const Batch second(precision.element, {n, increment, 0, 1, 6}, random);
                const std::array<clfold_vector, 4> x{
                    {{first.buffer(), 23}, {second.buffer(), 6}, {first.buffer(), 1}, {first.buffer(), 12}}};
                const std::array expected{asum_of(first, 2, n), asum_of(second, 0, n), asum_of(first, 0, n),
                                          asum_of(first, 1, n)};
                check_results(
                    elements[0], 4,
                    [&](cl_mem results) {
                        return clfold_asum_batched(precision.code, n, results, results_offset, x.data(), increment, 4,
                                                   c_queue(), nullptr);
                    },
                    [&](int64_t vector) { return expected.at(static_cast<size_t>(vector)); });
            };
            run_case(text("blas/listed/", precision.element.name, "/", n), body);
        }
}

DEVICE_TEST("blas/quick returns and results on the host")
{
    constexpr CLBlastPrecision single = CLBlastPrecisionSingle;
    TestTensor x(dense({3, 2}, elements[0]));
    x.fill({3, -4, 0, -12, 5, 0});
    cl_mem data = x.cl_buffer()();
    using Two = std::array<float, 2>;
    Two host{};
    const std::array<clfold_vector, 2> listed{{{data, 3}, {data, 0}}};
    const auto gives = [&](CLBlastStatusCode status, Two expected) {
        CHECK_SUCCEEDS(status);
        CHECK(std::exchange(host, {-1, -1}) == expected);
    };
    gives(clfold_asum_strided_batched_to_host(single, 3, host.data(), data, 0, 1, 3, 2, c_queue(), nullptr), {7, 17});
    gives(clfold_asum_batched_to_host(single, 3, host.data(), listed.data(), 1, 2, c_queue(), nullptr), {17, 7});
    gives(clfold_nrm2_strided_batched_to_host(single, 3, host.data(), data, 0, 1, 3, 2, c_queue(), nullptr), {5, 13});
    gives(
        clfold_dot_strided_batched_to_host(single, 3, host.data(), data, 0, 1, 3, data, 0, 1, 0, 2, c_queue(), nullptr),
        {25, -56});
    gives(clfold_dotc_strided_batched_to_host(single, 0, host.data(), nullptr, 0, 1, 3, nullptr, 0, 1, 0, 2, c_queue(),
                                              nullptr),
          {0, 0});
    gives(clfold_asum_batched_to_host(single, 3, host.data(), nullptr, -1, 2, c_queue(), nullptr), {0, 0});
    gives(clfold_asum_strided_batched_to_host(single, 3, host.data(), nullptr, 0, 1, 3, 0, c_queue(), nullptr),
          {-1, -1});
    std::array<cl_uint, 2> indices{9, 9};
    CHECK_SUCCEEDS(
        clfold_iamax_strided_batched_to_host(single, 3, indices.data(), data, 0, 1, 3, 2, c_queue(), nullptr));
    CHECK(indices == std::array<cl_uint, 2>{1, 0});

    for (const auto routine : {clfold_asum_strided_batched, clfold_nrm2_strided_batched, clfold_iamax_strided_batched})
    {
        for (const Shape &s : {Shape{0, 1, 3, 2, 0}, {-1, 1, 3, 2, 0}, {3, 0, 3, 2, 0}, {3, -1, 3, 2, 0}})
            check_results(
                elements[0], 2,
                [&](cl_mem results) {
                    return routine(single, s.n, results, results_offset, nullptr, 0, s.increment, 3, 2, c_queue(),
                                   nullptr);
                },
                [](int64_t) { return std::pair<Complex, Real>(); });
        TestTensor untouched(dense({2}, elements[0]));
        for (const int64_t count : {0, -1})
        {
            cl::Event done;
            CHECK_SUCCEEDS(routine(single, 3, untouched.cl_buffer()(), 0, data, 0, 1, 3, count, c_queue(), &done()));
            done.wait();
            CHECK_FAILS(routine(single, 3, nullptr, 0, data, 0, 1, 3, count, c_queue(), nullptr),
                        CLBlastInvalidVectorScalar, "results is null");
        }
        untouched.expect_unchanged();
    }
    CHECK_SUCCEEDS(
        clfold_dot_strided_batched(single, 3, nullptr, 0, data, 0, 1, 3, data, 0, 1, 3, 0, c_queue(), nullptr));
    CHECK_FAILS(clfold_dot_strided_batched(single, 3, nullptr, 0, data, 0, 1, 3, data, 0, 1, 3, 1, c_queue(), nullptr),
                CLBlastInvalidVectorScalar, "results is null");
}

DEVICE_TEST("blas/bad arguments are named, and write nothing")
{
    constexpr CLBlastPrecision single = CLBlastPrecisionSingle;
    TestTensor x(dense({10}, elements[0]));
    TestTensor results(dense({2}, elements[0]));
    cl_mem data = x.cl_buffer()();
    cl_mem out = results.cl_buffer()();
    const auto asum = clfold_asum_strided_batched;
    CHECK_FAILS(asum(single, 5, out, 0, data, 1, 1, 5, 2, c_queue(), nullptr), CLBlastInsufficientMemoryX,
                "x ends at byte 44, but its buffer has 40");
    CHECK_FAILS(asum(single, 5, out, 1, data, 0, 1, 5, 2, c_queue(), nullptr), CLBlastInsufficientMemoryScalar,
                "results ends at byte 12");
    CHECK_FAILS(asum(single, INT64_MAX, out, 0, data, 0, 2, 5, 2, c_queue(), nullptr), CLBlastInsufficientMemoryX,
                "overflows");
    CHECK_FAILS(asum(single, 5, out, 0, data, SIZE_MAX / 4 + 1, 1, 5, 2, c_queue(), nullptr),
                CLBlastInsufficientMemoryX, "overflows");
    CHECK_FAILS(asum(single, 5, out, 0, nullptr, 0, 1, 5, 2, c_queue(), nullptr), CLBlastInvalidVectorX, "x is null");
    CHECK_FAILS(asum(single, 5, out, 0, data, 5, 1, -5, 2, c_queue(), nullptr), CLBlastInvalidValue,
                "the stride of x is -5");
    CHECK_FAILS(asum(single, 5, data, 4, data, 0, 1, 5, 2, c_queue(), nullptr), CLBlastInvalidValue, "overlaps x");
    CHECK_FAILS(asum(single, 5, out, 0, data, 0, 1, 5, 2, nullptr, nullptr), CLBlastInvalidCommandQueue,
                "queue is null");
    CHECK_FAILS(asum(static_cast<CLBlastPrecision>(8), 5, out, 0, data, 0, 1, 5, 2, c_queue(), nullptr),
                CLBlastInvalidValue, "8 is not a CLBlastPrecision");
    CHECK_FAILS(clfold_dot_strided_batched(single, 5, out, 0, data, 0, 1, 0, data, 0, -3, 0, 1, c_queue(), nullptr),
                CLBlastInsufficientMemoryY, "y ends at byte 52");
    const std::array<clfold_vector, 2> listed{{{data, 0}, {data, 6}}};
    CHECK_FAILS(clfold_asum_batched(single, 5, out, 0, listed.data(), 1, 2, c_queue(), nullptr),
                CLBlastInsufficientMemoryX, "x[1] ends at byte 44");
    CHECK_FAILS(clfold_asum_batched(single, 2, data, 7, listed.data(), 1, 2, c_queue(), nullptr), CLBlastInvalidValue,
                "overlap x[1]");
    if (!profile().fp64)
        CHECK_FAILS(asum(CLBlastPrecisionDouble, 5, out, 0, data, 0, 1, 5, 1, c_queue(), nullptr),
                    CLBlastNoDoublePrecision, "cl_khr_fp64");
    results.expect_unchanged();
    x.expect_unchanged();
}
