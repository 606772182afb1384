// Inputs at the edges of what programs really pass: empty ones, the ends of each type's range, and broadcasts.

#include "arm_compute/core/CL/kernels/CLReductionOperationKernel.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/core/Require.h"
#include "tests/harness/LayerCase.h"
#include "tests/harness/Layouts.h"

#include <cfloat>
#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
using Op = ReductionOperation;
using T = DataType;
using Values = std::vector<Real>;

TensorInfo of(T type, const TensorShape &shape)
{
    return {shape, 1, type};
}

/** Runs @p body on one layout of each traversal or, with --full, on all. */
void on_each_traversal(const std::string &name, const std::function<void(const Layout &, Random &)> &body)
{
    std::set<std::string> seen;
    for (const Layout &layout : layouts())
        if (seen.insert(layout.traversal).second || settings().full)
            run_case(text("ordinary/", name, "/", layout.name), [&](Random &random) { body(layout, random); });
}

Values reduce_layout(Op op, T type, const Layout &layout, const std::function<Real()> &next)
{
    Values values(layout.shape.total_size());
    std::generate(values.begin(), values.end(), next);
    return reduce(viewed(of(type, layout.shape), layout.input), values, {op, layout.axes});
}
} // namespace

TEST_CASE("ordinary: a reduced axis of length 0 gives the identity")
{
    struct Identity
    {
        Op op;
        T type;
        Real value;
    };
    const std::vector<Identity> all{{Op::SUM, T::F32, 0},
                                    {Op::PROD, T::F16, 1},
                                    {Op::MAX, T::F32, -inf},
                                    {Op::MIN, T::F32, inf},
                                    {Op::L2, T::F32, 0},
                                    {Op::ABS_MAX, T::S32, 0},
                                    {Op::LOG_SUM, T::F32, -inf},
                                    {Op::LOG_SUM_EXP, T::F32, -inf},
                                    {Op::MEAN_SUM, T::F32, not_a_number},
                                    {Op::MEAN_SUM, T::U8, not_a_number},
                                    {Op::VARIANCE, T::S32, not_a_number},
                                    {Op::PROD, T::S32, 1},
                                    {Op::MAX, T::S16, -32768},
                                    {Op::MIN, T::U32, UINT32_MAX},
                                    {Op::MAX, T::S64, INT64_MIN},
                                    {Op::MIN, T::BOOL, 1},
                                    {Op::MAX, T::BOOL, 0}};
    for (const Identity &identity : all)
        run_case(text("ordinary/identity/", static_cast<int>(identity.op), "/", identity.type), [&](Random &) {
            const Values got = reduce(of(identity.type, {300, 0, 2}), {}, {identity.op, {1}});
            expect_close(got, Values(600, identity.value), 0);
        });
}

DEVICE_TEST("ordinary/empty tensors need no memory and no launch")
{
    CLTensor input;
    CLTensor sums;
    CLTensor shares;
    CLTensor kept;
    input.allocator()->init(of(T::F32, {5, 0}));
    CLReduce sum;
    sum.configure(&input, &sums, {Op::SUM, {0}});
    CLSoftmaxLayer softmax;
    softmax.configure(&input, &shares);
    CLReductionOperationKernel kernel;
    kernel.configure(&input, &kept, 0, Op::ARG_IDX_MAX);
    CHECK(sums.info()->tensor_shape() == TensorShape(0));
    CHECK(sum.plan().stages.size() + softmax.plan().stages.size() == 0);
    sum.run();
    shares.allocator()->allocate();
    shares.map();
    shares.unmap();
    softmax.run();
    CLScheduler::get().enqueue(kernel);

    TestTensor blended(of(T::F32, {5}));
    blended.fill({1, 2, 3, 4, 5});
    ReduceInfo info{Op::SUM, {1}};
    info.beta = 2;
    sum.configure(&input, &blended, info);
    sum.run();
    blended.fetch();
    CHECK(blended.values() == Values{2, 4, 6, 8, 10});
}

DEVICE_TEST("ordinary/no axes, and a variance's correction")
{
    ReduceInfo squares{Op::SUM_SQUARE};
    squares.noop_with_empty_axes = true;
    CHECK(reduce(of(T::F32, {2, 1, 1, 1, 1, 2}), {1, -2, 3, 4}, squares) == Values{1, 4, 9, 16});
    ReduceInfo unbiased{Op::VARIANCE, {0}, false, T::UNKNOWN, NanPolicy::IGNORE};
    unbiased.correction = 1;
    expect_close(
        reduce(of(T::F32, {4, 2}), {2, 4, not_a_number, 9, 1, not_a_number, not_a_number, not_a_number}, unbiased),
        {13, not_a_number}, 1e-6L);
}

TEST_CASE("ordinary: a sum may pass the range of floats on its way")
{
    on_each_traversal("large mean", [](const Layout &layout, Random &random) {
        for (const Real mean :
             reduce_layout(Op::MEAN_SUM, T::F32, layout, [&] { return uniform(random, -1e38, 3.4e38); }))
            CHECK(std::isfinite(mean));
        // Only some accumulators overflow, and then the sum returns to the range.
        reduce_layout(Op::MEAN_SUM, T::F32, layout,
                      [&] { return random() % 9 == 0 ? uniform(random, -3e38, 3e38) : 1; });
        const Values largest = reduce_layout(Op::MEAN_SUM, T::F32, layout, [] { return -FLT_MAX; });
        expect_close(largest, Values(largest.size(), -FLT_MAX), 1e-5L);
    });
    const auto each_type = [](Random &) {
        expect_close(reduce(of(T::F32, {3}), {3e38L, 3e38L, -3e38L}, {Op::SUM}), {3e38L}, 1e-6L);
        CHECK(reduce(of(T::F32, {3}), {3e38L, 3e38L, 1}, {Op::SUM}) == Values{inf});
        expect_close(reduce(of(T::F32, {3}), {3e38L, 3e38L, 1}, {Op::LOG_SUM}), {std::log(6e38L)}, 1e-6L);
        CHECK(reduce(of(T::BFLOAT16, {4}), Values(4, 0x1p127L), {Op::MEAN_SUM}) == Values{0x1p127L});
        expect_close(reduce(of(T::F32, {100000}), Values(100000, 3e-37L), {Op::MEAN_SUM}), {3e-37L}, 1e-5L);
        expect_close(reduce(of(T::F64, {1031}), Values(1031, 1.7e308L), {Op::MEAN_SUM}), {1.7e308L}, 1e-13L);
    };
    run_case("ordinary/large sums", each_type);
}

TEST_CASE("ordinary: integers far from 0")
{
    constexpr Real timestamp = 1700000000000000000.0L;
    on_each_traversal("integer variance", [](const Layout &layout, Random &random) {
        reduce_layout(Op::VARIANCE, T::S32, layout, [&] { return static_cast<Real>(INT32_MAX - random() % 4); });
        reduce_layout(Op::VARIANCE, T::S32, layout, [&] { return random() % 999 == 0 ? INT32_MIN : 1700000001; });
    });
    const auto each_type = [](Random &) {
        const auto gives = [](Op op, T type, const Values &values, Real expected) {
            expect_close(reduce(of(type, {values.size()}), values, {op}), {expected}, op == Op::VARIANCE ? 1e-6L : 0);
        };
        gives(Op::SUM, T::S32, {INT32_MAX, INT32_MAX, 5}, 0x1p32L + 3);
        gives(Op::SUM, T::U16, Values(300000, 60000), 18e9L);
        gives(Op::MIN, T::U32, {4e9L, 7, 3e9L}, 7);
        gives(Op::MEAN_SUM, T::S64, runs({{5, timestamp + 1}, {1, timestamp + 7}}), timestamp + 2);
        gives(Op::MEAN_SUM, T::S64, runs({{1000, INT64_MIN}, {1, INT64_MIN + 1.0L}}), INT64_MIN + 1.0L);
        gives(Op::MEAN_SUM, T::U64, Values(1000, 0x1p64L - 1), 0x1p64L - 1);
        gives(Op::LOG_SUM, T::S32, {0x1p30L + 1, -0x1p30L}, 0);
        gives(Op::VARIANCE, T::U32, {4e9L, 4e9L + 1, 4e9L + 2, 4e9L + 3}, 1.25);
        gives(Op::VARIANCE, T::S64, {timestamp, timestamp + 1, timestamp + 2, timestamp + 3}, 1.25);
        CHECK(reduce(of(T::S64, {2}), {0x1p60L, -0x1p60L - 1}, {Op::MEAN_SUM, {}, false, T::F64}) == Values{-0.5});
    };
    run_case("ordinary/integer ends", each_type);
}

DEVICE_TEST("ordinary/any byte but 0 is true")
{
    TestTensor bytes(of(T::U8, {3, 2}));
    bytes.fill({255, 2, 1, 0, 128, 0});
    bytes.info()->set_data_type(T::BOOL);
    TestTensor counts(of(T::S64, {2}));
    CLReduce sum;
    sum.configure(&bytes, &counts, {Op::SUM, {0}});
    sum.run();
    counts.fetch();
    CHECK(counts.values() == Values{3, 1});
}

TEST_CASE("ordinary: the greater zero is +0")
{
    on_each_traversal("zeros", [](const Layout &layout, Random &random) {
        const reference::AxisSet axes = reference::axis_set(layout.axes, of(T::F32, layout.shape));
        for (const Op op : {Op::MAX, Op::MIN})
        {
            // One element of each slice has the winning sign.
            const Real winner = op == Op::MAX ? 0.0 : -0.0;
            const TensorInfo bytes = of(T::U8, layout.shape);
            Values values(layout.shape.total_size(), -winner);
            for (uint64_t n = 0; n < reference::count_among(bytes, ~axes); ++n)
                values[reference::offset_among(bytes, ~axes, n) +
                       reference::offset_among(bytes, axes, random() % reference::count_among(bytes, axes))] = winner;
            const Values got = reduce(viewed(of(T::F32, layout.shape), layout.input), values, {op, layout.axes});
            CHECK(std::all_of(got.begin(), got.end(), [&](Real x) { return std::signbit(x) == std::signbit(winner); }));
        }
    });
}

TEST_CASE("ordinary: a scale and a bias broadcast")
{
    on_each_traversal("broadcast", [](const Layout &layout, Random &random) {
        const char *const op = std::array{"rms_norm", "layer_norm", "bias_add", "group_norm"}.at(random() % 4);
        LayerCase test{op, viewed(of(T::F32, layout.shape), layout.input), layout.axes, layout.output, false, true};
        test.broadcasts = true;
        check(test, random);
    });
}

DEVICE_TEST("ordinary/a column of scales is not laid along the row")
{
    TestTensor input(of(T::F32, {2, 2}));
    TestTensor scale(of(T::F32, {1, 2}));
    input.fill({1, 1, 1, 1});
    scale.fill({3, 5});
    CLNormalize norm;
    norm.configure(&input, &scale, nullptr, &input, {Normalization::RMS, {0}, 0.0});
    norm.run();
    input.fetch();
    expect_close(input.values(), {3, 3, 5, 5}, 1e-6L);
}

DEVICE_TEST("ordinary/subnormals are kept, or are 0 where the device flushes them")
{
    cl::KernelFunctor<cl::Buffer> halve(CLKernelLibrary::get().get_compile_context().create_kernel(
        "halve", "kernel void halve(global float *x) { x[0] *= x[1]; }"));
    TestTensor probe(of(T::F32, {2}));
    probe.fill({FLT_MIN, 0.5});
    halve(cl::EnqueueArgs(CLScheduler::get().queue(), cl::NDRange(1)), probe.cl_buffer());
    probe.fetch();
    const bool flushes = probe.values()[0] == 0;
    INFO("whether the device flushes them: " << flushes);

    const auto result = [](Op op, T type, const Values &values) {
        TestTensor input(of(type, {values.size()}));
        TestTensor output(of(type, {1}));
        input.fill(values);
        CLReduce function;
        function.configure(&input, &output, {op});
        function.run();
        output.fetch();
        return output.values()[0];
    };
    const Real tiny = 0x1p-140L;
    CHECK(result(Op::SUM, T::F32, {tiny, tiny, tiny}) == (flushes ? 0 : 3 * tiny));
    // F16 has none that F32 does, and tiny normal numbers lose nothing.
    CHECK(result(Op::SUM, T::F16, {0x1p-24L, 0x1p-24L, 0x1p-24L}) == 0x3p-24L);
    CHECK(result(Op::MEAN_SUM, T::F32, {FLT_MIN, FLT_MIN, 4 * FLT_MIN, 2 * FLT_MIN}) == 2 * FLT_MIN);
    expect_close({result(Op::L2, T::F32, {3 * FLT_MIN, 4 * FLT_MIN, 0})}, {5 * FLT_MIN}, 1e-6L);
}
