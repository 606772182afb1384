#include "tests/integration/Driver.h"
#include "tests/integration/Sum.h"

#include <malloc.h>

#include <future>

using namespace clfold;
using namespace clfold::validation;

namespace
{
/** Made before the library's own statics, so it is destroyed after them. A crash then fails the whole program. */
std::optional<Sum> static_sum;

template <typename Work>
void in_eight_threads(Work work)
{
    std::vector<std::future<bool>> threads(8);
    for (size_t n = 0; n < threads.size(); ++n)
        threads[n] = std::async(std::launch::async, work, n);
    for (std::future<bool> &thread : threads)
        CHECK(thread.get());
}
} // namespace

DEVICE_TEST("lifetimes/a static function object is alive at exit")
{
    static_sum.emplace().configure();
    CHECK(static_sum->runs_right());
}

DEVICE_TEST("lifetimes/the scheduler's queue and context are replaced")
{
    CLScheduler &scheduler = CLScheduler::get();
    const cl::Context first = scheduler.context();
    const cl::Device chosen(device()()); // the library's own goes with its context
    Sum old;
    old.configure();
    old.function.run();
    scheduler.set_queue(cl::CommandQueue(first, chosen));
    CHECK(old.take() == Sum::length);

    const cl::Context second(chosen);
    scheduler.set_context(second);
    scheduler.set_queue(cl::CommandQueue(second, chosen));
    Sum fresh;
    fresh.configure();
    CHECK(fresh.runs_right());
    CHECK_ERROR(old.function.run(), "belongs to another OpenCL context");

    scheduler.init(first, cl::CommandQueue(first, chosen), chosen);
    CHECK(old.runs_right());
}

DEVICE_TEST("lifetimes/10000 cycles leave no memory or OpenCL objects behind")
{
    Sum sum;
    const auto cycles = [&](int count) {
        for (int cycle = 0; cycle < count; ++cycle)
        {
            sum.configure();
            if (cycle % 100 == 0)
            {
                REQUIRE(sum.runs_right());
                CHECK_SUCCEEDS(sum.call_routine(CLScheduler::get().queue()));
            }
            sum.function = CLReduce();
        }
        CLScheduler::get().sync();
        return std::pair{driver::references.load(), mallinfo2().uordblks};
    };
    const auto [references, bytes] = cycles(300);
    const auto [references_after, bytes_after] = cycles(10000);
    CHECK(references_after == references);
    CHECK(bytes_after < bytes + 80000); // the smallest block in each cycle would come to four times this
}

DEVICE_TEST("lifetimes/a repeated run or routine builds and allocates nothing")
{
    Sum sum;
    sum.configure();
    CHECK_SUCCEEDS(sum.call_routine(CLScheduler::get().queue()));
    const long before = driver::compilations + driver::buffers_made;
    // Neither may wait: the queue is held up until both have returned.
    cl::UserEvent gate(CLScheduler::get().context());
    const std::vector<cl::Event> held{gate};
    CLScheduler::get().queue().enqueueBarrierWithWaitList(&held);
    sum.function.run();
    CHECK_SUCCEEDS(sum.call_routine(CLScheduler::get().queue()));
    gate.setStatus(CL_COMPLETE);
    CHECK(sum.take() == Sum::length);
    CHECK(driver::compilations + driver::buffers_made == before);
}

DEVICE_TEST("lifetimes/from 1 to 4096 keys, a softmax asks the driver for no program, kernel or buffer")
{
    constexpr size_t heads = 2;
    const std::array<size_t, 2> largest{0, 4096};
    TestTensor x(dense({largest[1], heads}, elements[1]).set_changing_dimensions(Coordinates(0)));
    CLSoftmax softmax;
    softmax.configure(&x, nullptr, &x);
    const clfold_options options{largest.data(), 0, 0, nullptr};
    const auto call_routine = [&](size_t keys) {
        const clfold_tensor rows{x.cl_buffer()(), 0, CLFOLD_F16, 2, {heads, keys}, nullptr, 0, 0};
        return clfold_softmax_with(&options, 1, 1, &rows, &rows, nullptr, c_queue(), nullptr);
    };
    CHECK_SUCCEEDS(call_routine(1));
    const auto made = [] { return driver::compilations + driver::kernels_made + driver::buffers_made; };
    const long before = made();
    for (size_t keys = 1; keys <= largest[1]; ++keys)
    {
        x.info()->set_lengths(TensorShape(keys, heads), Strides(2, 2 * (keys % 3 == 0 ? keys : largest[1])));
        softmax.run();
        REQUIRE(call_routine(keys) == CLBlastSuccess);
    }
    CLScheduler::get().sync();
    CHECK(made() == before);
}

DEVICE_TEST("lifetimes/a repeated run sets no argument again")
{
    Sum sum;
    sum.configure();
    CHECK(sum.runs_right());
    const long before = driver::arguments_set;
    CHECK(sum.runs_right());
    CHECK(driver::arguments_set == before);
}

DEVICE_TEST("threads/eight configure and run on a cold cache")
{
    const CLCompileContext cold(CLScheduler::get().context(), device());
    const auto work = [&](size_t /*thread*/) {
        Sum sum;
        sum.configure(cold);
        return sum.runs_right() && sum.runs_right();
    };
    in_eight_threads(work);
    Sum alike;
    alike.configure();
    CHECK(cold.num_built_programs() == alike.function.plan().stages.size()); // one for each launch
}

DEVICE_TEST("threads/routines on several contexts, which come and go")
{
    const cl::Context common(device());
    const auto work = [&](size_t thread) {
        bool right = true;
        for (int round = 0; round < 2; ++round)
        {
            const cl::Context context = thread < 6 ? common : cl::Context(device());
            cl::CommandQueue queue(context, device());
            Sum sum(context);
            for (int call = 0; call < 5; ++call)
                right = right && sum.call_routine(queue) == CLBlastSuccess && sum.take(queue) == Sum::length;
            right = right && (thread != 7 || clfold_clear_cache() == CLBlastSuccess);
        }
        return right && *clfold_last_error() == '\0';
    };
    CHECK_FAILS(clfold_sum_workspace_size(nullptr, 0, nullptr, nullptr, nullptr), CLBlastInvalidCommandQueue, "null");
    in_eight_threads(work);
    CHECK_SUCCEEDS(clfold_clear_cache());
}

DEVICE_TEST("drivers/a kernel's limit is below the device's")
{
    for (const size_t limit : {12U, 1U})
    {
        const Setting lower(driver::kernel_limit, limit);
        Sum sum;
        sum.configure(CLKernelLibrary::get().get_compile_context().with_profile(DeviceProfile::load("desktop-gpu")));
        CHECK(sum.function.plan().stages.front().group_size <= limit);
        CHECK(sum.runs_right());
    }
}

DEVICE_TEST("drivers/a failed allocation is named, and the function stays as it was")
{
    Sum sum;
    sum.configure();
    {
        const Setting failing(driver::fails_allocations, true);
        CHECK_ERROR(sum.configure(), "CL_MEM_OBJECT_ALLOCATION_FAILURE");
    }
    CHECK(sum.runs_right());
}

DEVICE_TEST("locale/a decimal comma changes nothing")
{
    const auto restore = [](std::locale *before) { std::locale::global(*before); };
    std::locale before;
    const std::unique_ptr<std::locale, decltype(restore)> restoring(&before, restore);
    if (!error_of([] { std::locale::global(std::locale("de_DE")); }).empty())
        skip("the locale de_DE is not installed");
    REQUIRE(std::to_string(0.5) == "0,500000");
    CLKernelLibrary::get().clear_programs_cache();
    const TensorInfo codes(TensorShape(2000), 1, DataType::QASYMM8, QuantizationInfo(0.5F, 1));
    CHECK(reduce(codes, repeated({4}, 2000), {ReductionOperation::MEAN_SUM, {}, false, DataType::F32}) ==
          std::vector<Real>{1.5});
    CHECK(DeviceProfile::load("mali-g52").to_json().find("32768") != std::string::npos);
    const TensorInfo whole(TensorShape(2000), 1, DataType::S32);
    CHECK_ERROR(CLL2NormalizeLayer::validate(&whole, &whole, 0).throw_if_error(), "not S32");
    const TensorInfo floats = dense({2000}, elements[0]);
    CHECK_ERROR(CLL2NormalizeLayer::validate(&floats, &floats, 0, -1234.5F).throw_if_error(), "epsilon is -1234.5");
}
