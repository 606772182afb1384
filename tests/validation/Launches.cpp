// What holds between the groups of a launch, and between the launches of a run.

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "tests/harness/Routines.h"

#include <cmath>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
/** Sums three inputs in turn with no wait between, so that a merge that came too early would meet another input's
 *  partial results. A second queue keeps the memory busy. */
void check_under_load(size_t length, size_t columns, Random &random)
{
    constexpr size_t inputs = 3;
    const size_t turns = settings().full && profile().kind != DeviceKind::CPU ? 9000 : 12;
    TestTensor x(dense({columns, length, inputs}, elements[0]));
    TestTensor y(dense({columns, turns}, elements[0]));
    TestTensor noise(dense({length * columns}, elements[0]));
    x.fill([&] { return uniform(random, 0, 2); });
    cl::CommandQueue other(CLScheduler::get().context(), CLKernelLibrary::get().get_device());
    const clfold_tensor busy{noise.cl_buffer()(), 0, CLFOLD_F32, 1, {length * columns}, nullptr, 0, 0};
    const int axis = 0;
    for (size_t turn = 0; turn < turns; ++turn)
    {
        const clfold_tensor input{
            x.cl_buffer()(), turn % inputs * length * columns, CLFOLD_F32, 2, {length, columns}, nullptr, 0, 0};
        const clfold_tensor output{y.cl_buffer()(), turn * columns, CLFOLD_F32, 1, {columns}, nullptr, 0, 0};
        CHECK_SUCCEEDS(clfold_reduce(CLFOLD_SUM, CLFOLD_PROPAGATE_NAN, CLFOLD_FIRST_TIE, 1, &axis, 1, 0, &output,
                                     &input, c_queue(), nullptr));
        if (turn % 4 != 0)
            CHECK_SUCCEEDS(clfold_softmax(0, 1, &busy, &busy, nullptr, &other(), nullptr));
    }
    other.finish();
    y.fetch();

    const std::vector<Real> values = x.values();
    std::vector<Real> exact(inputs * columns);
    for (size_t n = 0; n < values.size(); ++n)
        exact[n / (length * columns) * columns + n % columns] += values[n];
    const std::vector<Real> sums = y.values();
    const std::vector<Real> first(sums.begin(), sums.begin() + static_cast<ptrdiff_t>(exact.size()));
    expect_close(first, exact, 1e-6L);
    expect_close(sums, repeated(first, sums.size()), 0);
}

cl::CommandQueue profiling_queue()
{
    return {CLScheduler::get().context(), CLKernelLibrary::get().get_device(), CL_QUEUE_PROFILING_ENABLE};
}

void expect_two_in_order(const LaunchEvents &events)
{
    const double microseconds = events.microseconds();
    const cl_ulong start = events.first.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    CHECK(events.first() != events.last());
    CHECK(start <= events.last.getProfilingInfo<CL_PROFILING_COMMAND_START>());
    const cl_ulong nanoseconds = events.last.getProfilingInfo<CL_PROFILING_COMMAND_END>() - start;
    CHECK(microseconds * 1000 == doctest::Approx(static_cast<double>(nanoseconds)));
}
} // namespace

TEST_CASE("launches: a split gives the same bits under load")
{
    for (const auto &shape : {std::pair{300000U, 1U}, {3000000U, 1U}, {100000U, 3U}, {8000U, 256U}})
        if (settings().full || shape.first * shape.second < 1000000)
            run_case(text("split/under-load/", shape.first, "x", shape.second),
                     [&](Random &random) { check_under_load(shape.first, shape.second, random); });
}

DEVICE_TEST("launches/events span all of a function's launches, and a routine's")
{
    constexpr size_t length = 530003;
    TestTensor x(dense({length}, elements[0]));
    CLSoftmax softmax;
    softmax.configure(&x, nullptr, &x);
    REQUIRE(softmax.plan().stages.size() == 2);
    CHECK_ERROR(softmax.run_with_events().microseconds(), "CL_QUEUE_PROFILING_ENABLE");

    const cl::CommandQueue usual = CLScheduler::get().queue();
    CLScheduler::get().set_queue(profiling_queue());
    const LaunchEvents of_function = softmax.run_with_events();
    CLScheduler::get().set_queue(usual);
    expect_two_in_order(of_function);

    const clfold_tensor row{x.cl_buffer()(), 0, CLFOLD_F32, 1, {length}, nullptr, 0, 0};
    LaunchEvents of_routine;
    CHECK_SUCCEEDS(clfold_softmax(0, 1, &row, &row, nullptr, &profiling_queue()(), &of_routine.last()));
    CHECK_SUCCEEDS(clfold_take_first_event(&of_routine.first()));
    expect_two_in_order(of_routine);
    CHECK_FAILS(clfold_take_first_event(&of_routine.first()), CLBlastInvalidEvent, "kept no event");
}
