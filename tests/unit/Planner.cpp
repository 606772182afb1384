#include "src/plan/Planner.h"
#include "src/plan/Geometry.h"
#include "src/plan/Program.h"
#include "src/plan/Reduction.h"

#include <doctest/doctest.h>

#include <random>

using namespace clfold;
using namespace clfold::detail;

namespace
{
Job sum_of(const TensorShape &shape, const Coordinates &axes, DataType type = DataType::F32)
{
    const TensorInfo input(shape, 1, type);
    const TensorInfo output;
    return describe_reduction(&input, &output, {ReductionOperation::SUM, axes});
}

ExecutionPlan on_desktop(const Job &job, uint64_t workspace_limit = UINT64_MAX)
{
    return make_plan(job, DeviceProfile::load("desktop-gpu"), workspace_limit);
}

std::string traversals(const ExecutionPlan &plan)
{
    return listed(plan.stages, [](const PlanStage &stage) { return to_string(stage.traversal); });
}

Job random_job(std::mt19937_64 &random)
{
    TensorShape shape;
    Coordinates axes;
    uint64_t room = uint64_t{1} << 31U;
    for (size_t d = 0, rank = 1 + random() % MAX_DIMS; d < rank; ++d)
    {
        shape.set(d, 1 + random() % std::min(room, uint64_t{1} << random() % 24));
        room /= shape[d];
        if (random() % 2 == 0)
            axes.set(axes.num_dimensions(), static_cast<int>(d));
    }
    return sum_of(shape, axes, std::array{DataType::U8, DataType::F16, DataType::F32, DataType::F64}[random() % 4]);
}
} // namespace

TEST_CASE("the layout picks the traversal")
{
    CHECK(traversals(on_desktop(sum_of({5000, 50000}, {0}))) == "rows");
    CHECK(traversals(on_desktop(sum_of({5, 5000000}, {0}))) == "tile");
    CHECK(traversals(on_desktop(sum_of({5000000, 9}, {1}))) == "columns");
    CHECK(traversals(on_desktop(sum_of({3, 9000, 9000}, {1}))) == "tile");
    CHECK(traversals(on_desktop(sum_of({4, 900000, 90}, {0, 2}))) == "narrow");
    CHECK(traversals(on_desktop(sum_of({2, 9000000, 3}, {0, 2}))) == "columns");
    CHECK(traversals(on_desktop(sum_of({4, 9000000, 6}, {0, 2}))) == "columns");
    CHECK(traversals(on_desktop(sum_of({2, 3, 9000000}, {0, 2}, DataType::U8))) == "tile, merge");
    CHECK(traversals(on_desktop(sum_of({3, 50000}, {1}, DataType::U8))) == "narrow");
    CHECK(traversals(on_desktop(sum_of({900, 90000, 9}, {0, 2}))) == "rows");
}

TEST_CASE("a CPU's lanes lie along whatever is dense")
{
    const auto loops = [](const TensorShape &shape, int axis) {
        const PlanStage stage = make_plan(sum_of(shape, {axis}), DeviceProfile::load("cpu")).stages[0];
        CHECK(stage.traversal == Traversal::LOOPS);
        return text(stage.side_by_side ? "outputs" : "one output", stage.fold > 1 ? ", folded" : "",
                    stage.load == VectorLoad::SPREAD ? ", gathered" : "");
    };
    CHECK(loops({5000, 900}, 0) == "one output, folded");
    CHECK(loops({5000, 900}, 1) == "outputs");
    CHECK(loops({3, 90000}, 1) == "outputs, folded");
    CHECK(loops({3, 90000}, 0) == "outputs, gathered");
}

TEST_CASE("few outputs are split, unless the tensor is small or there is no workspace")
{
    CHECK(traversals(on_desktop(sum_of({50000000}, {0}))) == "rows, merge");
    CHECK(traversals(on_desktop(sum_of({80, 5000000}, {1}))) == "columns, merge");
    CHECK(traversals(on_desktop(sum_of({5000}, {0}))) == "rows");
    CHECK(traversals(on_desktop(sum_of({50000000}, {0}), 0)) == "rows");
}

TEST_CASE("rows that start unaligned still load 16 bytes at once")
{
    CHECK(on_desktop(sum_of({4093, 5000}, {0}, DataType::F16)).stages[0].vector_width == 8);
    for (const auto &[rows, load] : {std::pair{50U, VectorLoad::REALIGNED}, {5000U, VectorLoad::SHIFTED}})
    {
        const PlanStage columns = on_desktop(sum_of({40093, rows}, {1}, DataType::F16)).stages[0];
        CHECK(columns.vector_width == 8);
        CHECK(columns.load == load);
    }
}

TEST_CASE("a tile is walked across its runs only if they are very short")
{
    CHECK(on_desktop(sum_of({3, 5, 900000}, {0, 2})).stages[0].crosswise);
    CHECK_FALSE(on_desktop(sum_of({9, 5, 900000}, {0, 2})).stages[0].crosswise);
}

TEST_CASE("shapes of one kind share a program")
{
    const Job a = sum_of({50000, 300}, {0});
    const Job b = sum_of({70001, 2, 9}, {0});
    CHECK(program_for(a, on_desktop(a), 0).options == program_for(b, on_desktop(b), 0).options);
}

TEST_CASE("every plan keeps to the device's limits and the workspace's")
{
    std::mt19937_64 random(3);
    for (int n = 0; n < 5000; ++n)
    {
        const Job job = random_job(random);
        DeviceProfile device = DeviceProfile::load("desktop-gpu");
        device.kind = static_cast<DeviceKind>(random() % 3);
        device.cores = static_cast<uint32_t>(1 + random() % 200);
        device.max_group_size = static_cast<uint32_t>(1 + random() % (1U << random() % 11));
        device.local_memory_bytes = 1024U << random() % 7;
        const ExecutionPlan plan = make_plan(job, device);
        INFO(job.tensors[INPUT].tensor_shape() << " to " << job.tensors[OUTPUT].tensor_shape() << ": " << plan);
        REQUIRE(plan.workspace_bytes <= std::max<size_t>(job.tensors[INPUT].total_size() / 100, 1U << 20U));
        for (const PlanStage &stage : plan.stages)
        {
            const Launch launch = lay_out_launch(fold(job, job.axes), stage);
            REQUIRE(stage.group_size <= device.max_group_size);
            REQUIRE(stage.local_bytes <= device.local_memory_bytes);
            REQUIRE(launch.table_size * entry_bytes(job) <= stage.local_bytes);
            REQUIRE((stage.team == 1 || launch.geometry.across.value * launch.geometry.down <= stage.group_size));
        }
    }
}

TEST_CASE("division by multiplication is exact")
{
    std::mt19937_64 random(4);
    for (int n = 0; n < 2000; ++n)
    {
        const uint64_t length = 1 + random() % (uint64_t{1} << random() % 31);
        const divisor_t divisor = lay_out_launch({{}, {{length, {1}, true}}}, {}).geometry.run.length;
        for (const uint64_t x : {length - 1, length, random() >> 33U, uint64_t{INT32_MAX}})
            REQUIRE((((x * divisor.multiplier >> 32U) + x) >> divisor.shift) == x / length);
    }
}
