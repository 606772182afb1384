// What a deployed program does: share workspaces, take frames without copies, and tune.

#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLTuner.h"
#include "tests/harness/ReductionCase.h"
#include "tests/harness/ScratchFolder.h"

using namespace clfold;
using namespace clfold::validation;

namespace
{
using Op = ReductionOperation;
using Values = std::vector<Real>;

/** Long enough to be split. */
struct LongSum
{
    explicit LongSum(size_t length, std::shared_ptr<IMemoryManager> manager = nullptr)
        : input(dense({length}, elements[0])), output(dense({1}, elements[0])), function(std::move(manager))
    {
        input.fill([] { return 1; });
        function.configure(&input, &output, {Op::SUM});
    }

    void run_and_check()
    {
        output.fill({-1});
        function.run();
        output.fetch();
        CHECK(output.values() == Values{static_cast<Real>(input.info()->dimension(0))});
    }

    TestTensor input;
    TestTensor output;
    CLReduce function;
};

struct CountingAllocator : CLBufferAllocator
{
    cl::Buffer make_buffer(size_t bytes) override { return CLBufferAllocator::make_buffer(sizes.emplace_back(bytes)); }
    std::vector<size_t> sizes;
};
} // namespace

DEVICE_TEST("deployment/functions share a memory manager's pool")
{
    const auto manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<BlobLifetimeManager>(),
                                                                 std::make_shared<PoolManager>());
    LongSum first(300000, manager);
    LongSum second(700000, manager);
    CHECK_ERROR(first.function.run(), "call populate() after the last configure()");
    CountingAllocator allocator;
    manager->populate(allocator, 1);
    CHECK(allocator.sizes == std::vector{static_cast<size_t>(std::max(first.function.plan().workspace_bytes,
                                                                      second.function.plan().workspace_bytes))});
    first.run_and_check();
    second.run_and_check();
    manager->clear();
    CHECK_ERROR(second.function.run(), "has no pools");
}

DEVICE_TEST("deployment/a function works in the caller's workspace")
{
    LongSum sum(300000);
    const auto bytes = static_cast<size_t>(sum.function.plan().workspace_bytes);
    TestTensor workspace(viewed(TensorInfo(TensorShape(bytes), 1, DataType::U8), {8}));
    sum.function.set_workspace(workspace.cl_buffer(), 32);
    CHECK_ERROR(sum.function.run(), "the workspace needs " + std::to_string(bytes) + " bytes from byte 32");
    sum.function.set_workspace(workspace.cl_buffer(), 8);
    sum.run_and_check();
    const Values poison = workspace.values();
    workspace.fetch();
    CHECK((workspace.values() != poison));
}

DEVICE_TEST("deployment/each frame comes in another buffer, at another offset")
{
    const TensorInfo layout = viewed(dense({64, 5}, elements[0]), {0, 1, 8});
    CLTensor input;
    CLTensor sums;
    CLTensor shares;
    input.allocator()->init(layout);
    shares.allocator()->init(layout);
    CLReduce sum;
    sum.configure(&input, &sums, {Op::SUM, {1}});
    CLSoftmaxLayer softmax;
    softmax.configure(&input, &shares);
    CLSoftmax whole_softmax; // of five runs, with gaps between them
    whole_softmax.configure(&input, nullptr, &shares, {{0, 1}});
    const size_t programs = CLKernelLibrary::get().get_compile_context().num_built_programs();
    for (const size_t offset : {0U, 1U, 6U, 7U})
    {
        TestTensor frame(viewed(dense({64, 5}, elements[0]), {offset, 1, 8}));
        TestTensor got_sums(viewed(dense({64}, elements[0]), {offset / 2}));
        TestTensor got_shares(viewed(dense({64, 5}, elements[0]), {offset / 2, 1, 8}));
        frame.fill(repeated({0, -inf, 0, 0}, size_t{64} * 5));
        for (const auto &[tensor, memory] : {std::pair{&input, &frame}, {&sums, &got_sums}, {&shares, &got_shares}})
            tensor->allocator()
                ->import_memory(memory->cl_buffer(), memory->info()->offset_first_element_in_bytes())
                .throw_if_error();
        sum.run();
        softmax.run();
        got_sums.fetch();
        got_shares.fetch();
        expect_close(got_sums.values(), repeated({0, -inf, 0, 0}, 64), 0);
        expect_close(got_shares.values(), repeated({1.0L / 48, 0, 1.0L / 48, 1.0L / 48}, size_t{64} * 5), 1e-6L);
        whole_softmax.run();
        got_shares.fetch();
        expect_close(got_shares.values(), repeated({1.0L / 240, 0, 1.0L / 240, 1.0L / 240}, size_t{64} * 5), 1e-6L);
        CHECK_ERROR(input.allocator()->import_memory(frame.cl_buffer(), 2).throw_if_error(),
                    "offset of 2 bytes, which is not a multiple of 4");
        CHECK_ERROR(input.allocator()->import_memory(frame.cl_buffer(), 400).throw_if_error(), "needs 1808 bytes");
    }
    CHECK(CLKernelLibrary::get().get_compile_context().num_built_programs() == programs);
}

DEVICE_TEST("deployment/tuning leaves the tensors alone, and its file is checked")
{
    const ScratchFolder folder;
    const std::string path = folder / "tuning.json";
    {
        CLTuner tuner;
        tuner.set_time_budget(std::chrono::milliseconds(1500));
        CLScheduler::get().default_init(&tuner);
        LongSum sum(300000);
        sum.input.expect_unchanged();
        sum.output.expect_unchanged();
        sum.run_and_check();
        tuner.save_to_file(path);
    }
    CHECK(CLScheduler::get().tuner() == nullptr);
    CLTuner loaded(false);
    loaded.load_from_file(path);
    loaded.save_to_file(folder / "again.json");
    const std::string key = "sum input=F32 output=F32 kept() reduced(300000*1)";
    CHECK(folder.read("again.json").find(key) != std::string::npos);

    // Format version 1, as it was released.
    const std::string device = CLKernelLibrary::get().get_compile_context().description();
    const auto load = [&](const std::string &version, const std::string &name, const std::string &choices) {
        folder.write("tuning.json", R"({"version": )" + version + R"(, "device": ")" + name + R"(", "layers": {")" +
                                        key + R"(": {)" + choices + "}}}");
        loaded.load_from_file(path);
    };
    load("1", device, R"("split_bytes": 4194304)");
    CHECK_ERROR(load("1", "Mali-G0", ""), "the tuning is for 'Mali-G0', not for '" + device);
    CHECK_ERROR(load("2", device, ""), "its version is 2");
    CHECK_ERROR(load("1", device, R"("unroll": 3)"), "unroll is 3, not one of 2, 4, 8");
    CHECK_ERROR(load("1", device, "}"), "it is not valid JSON");
    loaded.save_to_file(path);
    loaded.load_from_file(path);
    CLScheduler::get().default_init(&loaded);
    LongSum unsplit(300000);
    CHECK(unsplit.function.plan().workspace_bytes == 0);
    unsplit.run_and_check();
}
