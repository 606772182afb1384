// The C routines on tensors, and the classes that replace other libraries' calls.

#include "tests/harness/Routines.h"

#include "arm_compute/runtime/CL/CLFunctions.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
using Values = std::vector<Real>;

/** A dense F32 tensor, described for C. */
class Floats : public TestTensor
{
public:
    Floats(const std::vector<size_t> &shape, const Values &values = {})
        : TestTensor(viewed(
              dense({std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies<>())}, elements[0]), {2})),
          _c{cl_buffer()(), 2, CLFOLD_F32, shape.size(), {}, nullptr, 0, 0}
    {
        std::copy(shape.begin(), shape.end(), std::begin(_c.shape));
        if (!values.empty())
            fill(repeated(values, info()->dimension(0)));
    }

    clfold_tensor *c() { return &_c; }

    void expect(const Values &expected, Real tolerance = 0)
    {
        fetch();
        expect_close(values(), expected, tolerance);
    }

private:
    clfold_tensor _c;
};

struct SplitK
{
    clfold_type element, accumulator, output;
    DataType partials_type, output_type;
    double alpha, beta;
};

void check_split_k(const SplitK &test, Random &random)
{
    constexpr size_t m = 5;
    constexpr size_t n = 139;
    constexpr size_t partitions = 9;
    TestTensor partials(viewed(TensorInfo({n, m, partitions}, 1, test.partials_type), {1, 1, 5, 7}));
    TestTensor source(viewed(TensorInfo({n, m}, 1, test.output_type), {2, 1, 1}));
    TestTensor output(viewed(TensorInfo({n, m}, 1, test.output_type), {3, 1, 2}));
    partials.fill([&] { return uniform(random, -100, 120); });
    if (test.beta != 0) // else it stays poison, and must not be read
        source.fill([&] { return uniform(random, -100, 120); });
    CHECK_SUCCEEDS(clfold_reduce_split_k(test.element, test.accumulator, test.output, m, n, partitions, test.alpha,
                                         test.beta, output.cl_buffer()(), 3, n + 2, partials.cl_buffer()(), 1, n + 5,
                                         (n + 5) * m + 7, source.cl_buffer()(), 2, n + 1, c_queue(), nullptr));
    output.fetch();
    const Values parts = partials.values();
    const Values old = source.values();
    const Real accuracy = test.accumulator == CLFOLD_F64 ? 1e-13L : test.output == CLFOLD_S32 ? 0 : 1e-6L;
    reference::Verdict verdict;
    for (size_t i = 0; i < m * n; ++i)
    {
        Real sum = 0;
        for (size_t k = 0; k < partitions; ++k)
            sum += parts[k * m * n + i];
        verdict.compare(output.on_host(), output.info()->offset_element_in_bytes({i % n, i / n}),
                        {test.alpha * sum + (test.beta == 0 ? 0 : test.beta * old[i]), accuracy * 100 * partitions});
    }
    expect_right(verdict);
}
} // namespace

TEST_CASE("routines: split-K")
{
    using T = DataType;
    for (const SplitK &test : {SplitK{CLFOLD_F16, CLFOLD_F32, CLFOLD_F16, T::F16, T::F16, 0.5, -1.25},
                               {CLFOLD_BF16, CLFOLD_F32, CLFOLD_F32, T::BFLOAT16, T::F32, 3, 0},
                               {CLFOLD_F32, CLFOLD_F64, CLFOLD_F32, T::F32, T::F32, 0.1, 1},
                               {CLFOLD_S8, CLFOLD_S32, CLFOLD_S32, T::S8, T::S32, 100003, -7},
                               {CLFOLD_S8, CLFOLD_S32, CLFOLD_S8, T::S8, T::S8, 0.25, 0.5}})
    {
        const auto body = [&](Random &random) {
            if (test.accumulator == CLFOLD_F64 && !profile().fp64)
                skip("the device or the profile has no cl_khr_fp64");
            check_split_k(test, random);
        };
        run_case(text("split-k/", test.partials_type, "/", test.output_type), body);
    }
}

DEVICE_TEST("routines/the classes for split-K and dot")
{
    TestTensor partials(dense({2, 1, 3}, elements[0]));
    partials.fill({1, 2, 10, 20, 100, 200});
    TestTensor output(dense({2}, elements[0]));
    output.fill({1000, 2000});
    CLSplitKReduce split_k;
    split_k.configure(&partials, &output, &output, {2, DataType::F32, 2, -1});
    split_k.run();
    output.fetch();
    CHECK(output.values() == Values{-778, -1556});
    CLDot dot;
    dot.configure(&partials, &partials, &output, Coordinates(1, 2));
    dot.run();
    output.fetch();
    CHECK(output.values() == Values{10101, 40404});
}

DEVICE_TEST("routines/a sum over a dimension, in the caller's workspace")
{
    Floats x({1, 600000}, {1, not_a_number, 2}); // one output, so that every device splits it
    Floats y({1});
    size_t bytes = 0;
    CHECK_SUCCEEDS(clfold_sum_workspace_size(&bytes, 1, y.c(), x.c(), c_queue()));
    REQUIRE(bytes > 0);
    TestTensor workspace(viewed(TensorInfo(TensorShape(bytes), 1, DataType::U8), {}));
    cl_mem memory = workspace.cl_buffer()();
    CHECK_FAILS(clfold_sum_forward(CLFOLD_IGNORE_NAN, 1, y.c(), x.c(), memory, bytes - 1, c_queue(), nullptr),
                CLBlastInsufficientMemoryTemp, text("needs ", bytes));
    CHECK_FAILS(clfold_sum_forward(CLFOLD_IGNORE_NAN, 1, y.c(), x.c(), x.c()->buffer, bytes, c_queue(), nullptr),
                CLBlastInvalidValue, "overlaps x");
    CHECK_FAILS(clfold_sum_forward(CLFOLD_IGNORE_NAN, 2, y.c(), x.c(), memory, bytes, c_queue(), nullptr),
                CLBlastInvalidDimension, "axis 2 is outside [-2, 2)");
    y.expect_unchanged();
    CHECK_SUCCEEDS(clfold_sum_forward(CLFOLD_IGNORE_NAN, 1, y.c(), x.c(), memory, bytes, c_queue(), nullptr));
    y.expect({600000});
    const Values poison = workspace.values();
    workspace.fetch();
    CHECK((workspace.values() != poison));
    CHECK_SUCCEEDS(clfold_sum_forward(CLFOLD_PROPAGATE_NAN, -1, y.c(), x.c(), nullptr, 0, c_queue(), nullptr));
    y.expect({not_a_number});
}

DEVICE_TEST("routines/the general reduction takes strides, alpha and beta")
{
    Floats x({2, 3}, {1, 2, 3, 4, 5, 6});
    Floats y({3, 1}, {100});
    const std::array<size_t, 2> transposed{1, 3};
    std::swap(x.c()->shape[0], x.c()->shape[1]);
    x.c()->strides = transposed.data();
    const int axis = -1;
    const auto reduce = [&](clfold_operation op) {
        return clfold_reduce(op, CLFOLD_PROPAGATE_NAN, CLFOLD_FIRST_TIE, 1, &axis, 2, 0.5, y.c(), x.c(), c_queue(),
                             nullptr);
    };
    CHECK_SUCCEEDS(reduce(CLFOLD_MAX));
    y.expect({58, 60, 62});
    CHECK_FAILS(reduce(CLFOLD_ARGMAX), CLBlastInvalidValue, "argmax of CLFOLD_F32 cannot give CLFOLD_F32");
    std::swap(y.c()->shape[0], y.c()->shape[1]);
    CHECK_FAILS(reduce(CLFOLD_MAX), CLBlastInvalidValue,
                "y has shape (1, 3), but reducing (3, 2) over those axes gives (3, 1)");
    x.c()->type = CLFOLD_QASYMM8;
    CHECK_FAILS(reduce(CLFOLD_MAX), CLBlastInvalidValue, "the quantization scale of x is 0");
}

DEVICE_TEST("routines/empty tensors, no axes and a variance's correction")
{
    const clfold_tensor nothing{nullptr, 0, CLFOLD_F32, 2, {3, 0}, nullptr, 0, 0};
    Floats x({3}, {2, -4, 11});
    Floats y({3});
    const int last = -1;
    const auto reduce = [&](clfold_operation op, size_t axis_count, const clfold_tensor *input) {
        return clfold_reduce(op, CLFOLD_PROPAGATE_NAN, CLFOLD_FIRST_TIE, axis_count, &last, 1, 0, y.c(), input,
                             c_queue(), nullptr);
    };
    CHECK_SUCCEEDS(reduce(CLFOLD_PROD, 1, &nothing));
    y.expect({1, 1, 1});
    CHECK_SUCCEEDS(reduce(CLFOLD_SUM_SQUARE, CLFOLD_NO_AXES, x.c()));
    y.expect({4, 16, 121});
    cl::Event done;
    CHECK_SUCCEEDS(clfold_softmax(0, 1, &nothing, &nothing, nullptr, c_queue(), &done()));
    done.wait();
    CHECK_SUCCEEDS(clfold_bias_add_2d(CLBlastPrecisionSingle, 0, 3, nullptr, 0, 1, nullptr, 0, 1, x.c()->buffer, 2, 1,
                                      c_queue(), nullptr));
    Floats variance({});
    const clfold_options unbiased{nullptr, 1, 0, nullptr};
    CHECK_SUCCEEDS(clfold_reduce_with(&unbiased, CLFOLD_VARIANCE, CLFOLD_PROPAGATE_NAN, CLFOLD_FIRST_TIE, 0, nullptr, 1,
                                      0, variance.c(), x.c(), c_queue(), nullptr));
    variance.expect({57}, 1e-6L);
}

DEVICE_TEST("routines/bias add with increments, and in place")
{
    Floats x({16}, {0, -1, 1, -1, 2, -1, 3, -1, 4, -1, 5, -1, 6, -1, 7, -1});
    Floats b({4}, {10, -1, -1, 20});
    Floats y({8});
    constexpr CLBlastPrecision single = CLBlastPrecisionSingle;
    cl_mem data = x.c()->buffer;
    cl_mem bias = b.c()->buffer;
    CHECK_FAILS(clfold_bias_add_2d(single, 4, 2, y.c()->buffer, 2, 0, data, 2, 2, bias, 2, 3, c_queue(), nullptr),
                CLBlastInvalidIncrementY, "incy is 0");
    CHECK_FAILS(clfold_bias_add_2d(single, 4, 2, y.c()->buffer, 2, 1, data, 2, 2, bias, 2, 30, c_queue(), nullptr),
                CLBlastInsufficientMemoryB, "the bias ends at byte 132");
    CHECK_FAILS(clfold_bias_add_2d(single, 4, 2, data, 4, 2, data, 2, 2, bias, 2, 3, c_queue(), nullptr),
                CLBlastInvalidValue, "overlaps x");
    y.expect_unchanged();
    CHECK_SUCCEEDS(clfold_bias_add_2d(single, 4, 2, y.c()->buffer, 2, 1, data, 2, 2, bias, 2, 3, c_queue(), nullptr));
    y.expect({10, 21, 12, 23, 14, 25, 16, 27});
    CHECK_SUCCEEDS(clfold_bias_add_4d(single, 2, 2, 1, 2, data, 2, 2, data, 2, 2, bias, 2, 3, c_queue(), nullptr));
    x.expect({10, -1, 11, -1, 22, -1, 23, -1, 14, -1, 15, -1, 26, -1, 27, -1});
}

DEVICE_TEST("routines/layers count their axes from the outermost")
{
    Floats x({1, 2, 2}, {1, 3, 5, 7});
    Floats pair({2}, {0, -inf});
    Floats y({1, 2, 2});
    CHECK_SUCCEEDS(clfold_softmax(-1, 1, y.c(), x.c(), pair.c(), c_queue(), nullptr));
    y.expect({1, 0, 1, 0});
    CHECK_SUCCEEDS(clfold_log_softmax(0, 1, y.c(), x.c(), nullptr, c_queue(), nullptr));
    y.expect({0, 0, 0, 0});
    pair.fill({-2, 10});
    CHECK_SUCCEEDS(clfold_bias_add(1, CLFOLD_RELU, y.c(), x.c(), pair.c(), c_queue(), nullptr));
    y.expect({0, 1, 15, 17});

    Floats sum({1, 2, 2});
    clfold_normalization normalization{CLFOLD_INSTANCE_NORM, 0, 0, {}, 1, 0};
    CHECK_SUCCEEDS(
        clfold_normalize(&normalization, y.c(), sum.c(), x.c(), x.c(), pair.c(), nullptr, c_queue(), nullptr));
    y.expect({2, -2, -10, 10}, 1e-5L);
    sum.expect({2, 6, 10, 14});
    normalization = {CLFOLD_GROUP_NORM, 0, 0, {}, 1, 3};
    CHECK_FAILS(clfold_normalize(&normalization, y.c(), nullptr, x.c(), nullptr, nullptr, nullptr, c_queue(), nullptr),
                CLBlastInvalidValue, "3 groups do not divide 2 channels");
}

DEVICE_TEST("routines/a repeated call sees whatever has changed behind its pointers")
{
    Floats x({2, 2}, {1, 2, 3, 4});
    Floats y({2});
    int axis = 0;
    std::array<size_t, 2> strides{2, 1};
    x.c()->strides = strides.data();
    const auto sum = [&](double alpha) {
        return clfold_reduce(CLFOLD_SUM, CLFOLD_PROPAGATE_NAN, CLFOLD_FIRST_TIE, 1, &axis, alpha, 0, y.c(), x.c(),
                             c_queue(), nullptr);
    };
    for (int round = 0; round < 2; ++round)
    {
        for (const double alpha : {1, 2})
        {
            CHECK_SUCCEEDS(sum(alpha));
            y.expect({4 * alpha, 6 * alpha});
        }
        axis = 1 - axis;
        CHECK_SUCCEEDS(sum(1));
        y.expect({3, 7});
        std::swap(strides[0], strides[1]);
    }
    y.c()->offset = 99;
    CHECK_FAILS(sum(1), CLBlastInsufficientMemoryY, "y ends at byte");
}

DEVICE_TEST("routines/events chain the stages on an out-of-order queue")
{
    const cl::Device &device = CLKernelLibrary::get().get_device();
    if ((device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
        skip("the device has no out-of-order queues");
    cl::CommandQueue queue(CLScheduler::get().context(), device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    constexpr size_t calls = 6;
    constexpr size_t length = 300000;
    Floats x({calls * length});
    x.fill([n = size_t{0}]() mutable { return static_cast<Real>(n++ / length); }); // NOLINT(bugprone-integer-division)
    Floats results({calls});
    std::vector<cl::Event> events(calls);
    for (size_t call = 0; call < calls; ++call)
        CHECK_SUCCEEDS(clfold_asum_strided_batched(CLBlastPrecisionSingle, length, results.c()->buffer, 2 + call,
                                                   x.c()->buffer, 2 + call * length, 1, 0, 1, &queue(),
                                                   &events[call]()));
    cl::WaitForEvents(events);
    results.expect({0, length, 2 * length, 3 * length, 4 * length, 5 * length});
}
