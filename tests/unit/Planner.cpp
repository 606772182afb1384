#include "src/plan/Planner.h"
#include "src/describe/Layers.h"
#include "src/describe/Reduction.h"
#include "src/describe/Selection.h"
#include "src/opencl/EmbeddedSources.h"
#include "src/plan/Arguments.h"
#include "src/plan/Program.h"
#include "tests/unit/Refusals.h"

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

Plan on_desktop(const Job &job, uint64_t workspace_limit = UINT64_MAX)
{
    return make_plan(job, DeviceProfile::load("desktop-gpu"), workspace_limit);
}

std::string traversals(const Plan &plan)
{
    return listed(plan.launches, [](const Launch &launch) {
        return text(launch.switches.TRAVERSAL, launch.switches.MERGES_LAST ? " that merge" : "",
                    launch.switches.MERGES_FIRST ? " after a merge" : "");
    });
}

Job random_job(std::mt19937_64 &random, uint64_t room = std::min<uint64_t>(uint64_t{1} << 31U, SIZE_MAX / 64))
{
    TensorShape shape;
    Coordinates axes;
    for (size_t d = 0, rank = 1 + random() % MAX_DIMS; d < rank; ++d)
    {
        shape.set(d, static_cast<size_t>(1 + random() % std::min(room, uint64_t{1} << random() % 24)));
        room /= shape[d];
        if (random() % 2 == 0)
            axes.set(axes.num_dimensions(), static_cast<int>(d));
    }
    const DataType type = std::array{DataType::U8, DataType::F16, DataType::F32, DataType::S64}[random() % 4];
    const TensorInfo input(shape, 1, type);
    const bool as_layer = is_data_type_float(type) && axes.num_dimensions() > 0 && random() % 2 == 0;
    return as_layer ? describe_normalization({&input, &input}, {Normalization::LAYER, axes})
                    : sum_of(shape, axes, type);
}

Switches first_on_desktop(const Job &job)
{
    return on_desktop(job).launches.front().switches;
}

/** The accumulators that a launch's kernel puts in its table, from its own arguments. */
uint64_t table_entries(const Launch &launch)
{
    const auto own = [&](auto arguments) {
        REQUIRE(sizeof(arguments) == launch.own.size() * sizeof(index_t));
        std::memcpy(&arguments, launch.own.begin(), sizeof(arguments));
        return arguments;
    };
    const Switches &switches = launch.switches;
    if (switches.TRAVERSAL == "rows")
        return switches.TEAMED ? own(rows_t{}).team.value * own(rows_t{}).group_rows : 0;
    if (switches.TRAVERSAL == "columns")
        return switches.TEAMED
                   ? own(columns_t{}).team * (own(columns_t{}).across.value - switches.SHIFTED) * switches.WIDTH
                   : 0;
    if (switches.TRAVERSAL == "narrow")
        return switches.TEAMED ? own(narrow_t{}).team * own(narrow_t{}).step_lines * own(narrow_t{}).group_slabs *
                                     launch.axes.kept[0].length
                               : 0;
    if (switches.TRAVERSAL == "tile")
    {
        const tile_t tile = own(tile_t{});
        const uint64_t before = tile.room * data_size_from_type(switches.TYPE[INPUT]) / switches.ENTRY_BYTES;
        return before + (switches.GATHERS && switches.KEEPS_OUTPUT ? tile.team * tile.group_outputs.value : 0);
    }
    if (switches.TRAVERSAL == "loops")
        return 2 * own(loops_t{}).strip_outputs.value * switches.RUN_LANES;
    return launch.group_size;
}
} // namespace

LARGE_CASE("the layout picks the traversal")
{
    CHECK(traversals(on_desktop(sum_of({5000, 50000}, {0}))) == "rows");
    CHECK(traversals(on_desktop(sum_of({5, 5000000}, {0}))) == "tile");
    CHECK(traversals(on_desktop(sum_of({5000000, 9}, {1}))) == "columns");
    CHECK(traversals(on_desktop(sum_of({3, 9000, 9000}, {1}))) == "tile");
    CHECK(traversals(on_desktop(sum_of({4, 900000, 90}, {0, 2}))) == "narrow");
    CHECK(traversals(on_desktop(sum_of({2, 9000000, 3}, {0, 2}))) == "columns");
    CHECK(traversals(on_desktop(sum_of({4, 9000000, 6}, {0, 2}))) == "columns");
    CHECK(traversals(on_desktop(sum_of({2, 3, 9000000}, {0, 2}, DataType::U8))) == "tile that merge");
    CHECK(traversals(on_desktop(sum_of({3, 50000}, {1}, DataType::U8))) == "narrow that merge");
    CHECK(traversals(on_desktop(sum_of({900, 90000, 9}, {0, 2}))) == "rows");
}

TEST_CASE("a CPU's lanes lie along whatever is dense")
{
    const auto loops = [](const TensorShape &shape, int axis) {
        const Switches switches = make_plan(sum_of(shape, {axis}), DeviceProfile::load("cpu")).launches[0].switches;
        CHECK(switches.TRAVERSAL == "loops");
        return text(switches.SIDE_BY_SIDE ? "outputs" : "one output", switches.RUN_LANES > 1 ? ", folded" : "",
                    switches.ACCESS[INPUT] == SCATTERED ? ", gathered" : "");
    };
    CHECK(loops({5000, 900}, 0) == "one output, folded");
    CHECK(loops({5000, 900}, 1) == "outputs");
    CHECK(loops({3, 90000}, 1) == "outputs, folded");
    CHECK(loops({3, 90000}, 0) == "outputs, gathered");
}

LARGE_CASE("few outputs are split, unless the tensor is small or there is no workspace")
{
    CHECK(traversals(on_desktop(sum_of({50000000}, {0}))) == "rows that merge");
    CHECK(traversals(on_desktop(sum_of({80, 5000000}, {1}))) == "columns that merge");
    CHECK(traversals(on_desktop(sum_of({5000}, {0}))) == "rows");
    CHECK(traversals(on_desktop(sum_of({50000000}, {0}), 0)) == "rows");
}

TEST_CASE("a split takes two launches at most, and a reduction's takes one where the device has fences")
{
    const TensorInfo logits(TensorShape(5000000), 1, DataType::F32);
    const Job norm = describe_normalization({&logits, &logits}, {Normalization::LAYER, {0}});
    DeviceProfile device = DeviceProfile::load("desktop-gpu");
    CHECK(traversals(make_plan(norm, device)) == "rows that merge, rows");
    device.device_fences = false;
    CHECK(traversals(make_plan(norm, device)) == "rows, rows after a merge");
    CHECK(traversals(make_plan(sum_of({5000000}, {0}), device)) == "rows, merge");
}

TEST_CASE("rows that start unaligned still load 16 bytes at once")
{
    CHECK(first_on_desktop(sum_of({4093, 5000}, {0}, DataType::F16)).WIDTH == 8);
    for (const auto &[rows, shifted] : {std::pair{50U, false}, {5000U, true}})
    {
        const Switches columns = first_on_desktop(sum_of({40093, rows}, {1}, DataType::F16));
        CHECK(columns.WIDTH == 8);
        CHECK(columns.SHIFTED == shifted);
        CHECK(columns.ACCESS[INPUT] == (shifted ? ALIGNED : REALIGNED));
    }
}

TEST_CASE("a tile is walked across its runs only if they are very short")
{
    CHECK(first_on_desktop(sum_of({3, 5, 900000}, {0, 2})).CROSSWISE);
    CHECK_FALSE(first_on_desktop(sum_of({9, 5, 900000}, {0, 2})).CROSSWISE);
}

TEST_CASE("shapes of one kind share a program")
{
    const Job a = sum_of({50000, 300}, {0});
    const Job b = sum_of({70001, 2, 9}, {0});
    CHECK(program_of(a, on_desktop(a).launches.front()).options ==
          program_of(b, on_desktop(b).launches.front()).options);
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
        device.warp = 1U << random() % 8;
        device.max_group_size = static_cast<uint32_t>(1 + random() % (1U << random() % 11));
        device.local_memory_bytes = 1024U << random() % 7;
        device.device_fences = random() % 2 == 0;
        const Plan plan = make_plan(job, device);
        INFO(job.tensors[INPUT].tensor_shape()
             << " to " << job.tensors[OUTPUT].tensor_shape() << ": " << outline_of(plan));
        REQUIRE(plan.workspace_bytes <= std::max<size_t>(job.tensors[INPUT].total_size() / 100, 1U << 20U));
        for (const Launch &launch : plan.launches)
        {
            if (launch.switches.MERGES_LAST)
                REQUIRE(launch.groups * launch.parts * sizeof(uint32_t) <= plan.counter_bytes);
            const uint64_t entries = table_entries(launch);
            const uint64_t gaps = launch.switches.TABLE_GAP > 0 ? (entries - 1) / launch.switches.TABLE_GAP : 0;
            REQUIRE(launch.group_size <= device.max_group_size);
            REQUIRE(launch.local_bytes <= device.local_memory_bytes);
            REQUIRE((entries + gaps) * entry_bytes(job) <= launch.local_bytes);
            REQUIRE(launch.parts * launch.work.part_steps >= launch.work.steps);
        }
    }
}

TEST_CASE("scans and selections keep to the device's limits and their own, and plan alike within their workspace")
{
    std::mt19937_64 random(6);
    for (int n = 0; n < 6000; ++n)
    {
        const auto length = [&](uint64_t bits) {
            return static_cast<size_t>(1 + random() % (uint64_t{1} << random() % bits));
        };
        const TensorShape shape(length(21), length(8));
        const TensorInfo input(shape, 1, std::array{DataType::F16, DataType::F32, DataType::F64}[random() % 3]);
        const int axis = static_cast<int>(random() % 2);
        const size_t k = std::min(length(14), shape[static_cast<size_t>(axis)]);
        const TensorInfo blank;
        const TensorInfo numbers(TensorShape(shape.total_size() / shape[static_cast<size_t>(axis)]), 1, DataType::F32);
        Infos infos{&input, &blank, &numbers};
        infos[SECOND] = &blank;
        const Job job = n % 3 == 0   ? describe_cumsum(infos, {axis})
                        : n % 3 == 1 ? describe_top_k(infos, {k, axis})
                                     : describe_sample(infos, {1, k, 1, axis}, k);
        DeviceProfile device = DeviceProfile::load(std::array{"desktop-gpu", "mali-t860", "cpu"}[random() % 3]);
        device.max_buffer_bytes = uint64_t{1} << 40U;
        device.max_group_size = static_cast<uint32_t>(length(11));
        device.local_memory_bytes = 4096U << random() % 5;
        const Plan plan = make_plan(job, device);
        INFO(shape << ", k " << k << ": " << outline_of(plan));
        const uint64_t rows = numbers.dimension(0);
        REQUIRE(plan.workspace_bytes <= (scans(job) ? std::max<size_t>(input.total_size() / 100, 1U << 20U)
                                                    : 2 * entry_bytes(job) * (shape.total_size() + 2064 * rows)));
        const Plan again = make_plan(job, device, plan.workspace_bytes);
        REQUIRE(again.launches.size() == plan.launches.size());
        for (size_t i = 0; i < plan.launches.size(); ++i)
        {
            const Launch &launch = plan.launches[i];
            REQUIRE(launch.group_size <= device.max_group_size);
            REQUIRE(launch.local_bytes <= device.local_memory_bytes);
            REQUIRE(launch.parts * launch.work.part_steps >= launch.work.steps);
            REQUIRE((launch.switches == again.launches[i].switches));
        }
    }
}

TEST_CASE("on a Mali, the best of a single long row are found by every core")
{
    const TensorInfo logits(TensorShape(128256), 1, DataType::F32);
    const TensorInfo blank;
    const TensorInfo number(TensorShape(1), 1, DataType::F32);
    Infos infos{&logits, &blank, &number};
    infos[SECOND] = &blank;
    const DeviceProfile device = DeviceProfile::load("mali-g610");
    for (const Job &job : {describe_top_k(infos, {50}), describe_cumsum(infos, {}), describe_sample(infos, {}, 0)})
        CHECK(outline_of(make_plan(job, device)).stages.front().groups >= device.cores);
}

TEST_CASE("a Mali uses every core from 1 MiB up, and from 256 KiB up if there are outputs for all")
{
    std::mt19937_64 random(5);
    int judged = 0;
    for (int n = 0; n < 20000; ++n)
    {
        const Job job = random_job(random, uint64_t{1} << 22U);
        const DeviceProfile device = DeviceProfile::load(n % 2 == 0 ? "mali-g610" : "mali-g52");
        const uint64_t bytes = job.tensors[INPUT].total_size();
        if (bytes < (positions(fold(job).kept) >= device.cores ? 256U << 10U : 1U << 20U))
            continue;
        ++judged;
        const ExecutionPlan plan = outline_of(make_plan(job, device));
        INFO(job.tensors[INPUT].tensor_shape() << " to " << job.tensors[OUTPUT].tensor_shape() << ": " << plan);
        for (const PlanStage &stage : plan.stages)
            REQUIRE((stage.kernel == "merge" || stage.groups >= device.cores));
    }
    CHECK(judged > 1000);
}

TEST_CASE("a Mali splits one output only if that saves more than its launches cost")
{
    const auto launches = [](const Job &job) {
        return make_plan(job, DeviceProfile::load("mali-g610")).launches.size();
    };
    CHECK(launches(sum_of({70000}, {0})) == 1);
    CHECK(launches(sum_of({90000}, {0})) == 2);
    CHECK(launches(sum_of({96, 3136}, {1}, DataType::F16)) == 1);
}

LARGE_CASE("a kernel's arguments are few and small")
{
    const auto bytes = [](const Job &job) {
        const Launch launch = on_desktop(job).launches.front();
        return (pack_arguments(job, launch).size() + touched_operands(launch).size() + 2) * sizeof(uint64_t);
    };
    CHECK(bytes(sum_of({5000, 50000}, {0})) <= 256);

    // Every operand, 64-bit indices, and seven axes that do not fold.
    const TensorInfo input(TensorShape(62, 62, 62, 62, 62, 8), 1, DataType::F16);
    TensorInfo padded = input;
    padded.init(input.tensor_shape(), 1, DataType::F16, Strides(2, 126, 7938, 500094, 31505922, 1984873086), 0,
                size_t{1984873086} * 8);
    const TensorInfo channels(TensorShape(62), 1, DataType::F16);
    const Job job = describe_normalization({&input, &padded, &input, &channels, &channels, &padded},
                                           {Normalization::GROUP, {0, 1}, {}, 2, 2});
    CHECK(bytes(job) > 512);
    CHECK(bytes(job) <= 896);
}

TEST_CASE("every switch is used by some kernel")
{
    std::string sources;
    for (const char *file :
         {"operations/softmax", "operations/sum", "operations/argmax", "operations/bias_add", "traversals/rows",
          "traversals/columns", "traversals/tile", "traversals/loops", "traversals/scan", "traversals/insertion",
          "traversals/shortlist", "traversals/search", "traversals/windows", "operations/top_k", "engine/entry"})
        sources += text("#include \"clfold/", file, ".cl\"\n");
    sources = with_embedded_files(sources);
    for (const std::string &option : as_options({}))
    {
        const std::string name = option.substr(2, option.find('=') - 2);
        const bool of_an_operand = name.find("_TYPE") != std::string::npos || name.find("_ACCESS") != std::string::npos;
        CHECK_MESSAGE((of_an_operand || sources.find(name) != std::string::npos), name);
    }
}

TEST_CASE("division by multiplication is exact")
{
    // By long multiplication, as a 32-bit processor has no integer of 128 bits.
    const auto high_half = [](uint64_t a, uint64_t b, unsigned int bits) {
        uint64_t high = 0;
        for (unsigned int bit = 0; bit < bits; ++bit)
        {
            const uint64_t addend = (b >> bit & 1U) * a;
            high = (high >> 1U) + (addend >> 1U) + (high & addend & 1U);
        }
        return high;
    };
    std::mt19937_64 random(4);
    for (const unsigned int bits : {32U, 64U})
        for (int n = 0; n < 2000; ++n)
        {
            const uint64_t top = uint64_t{1} << (bits - 1);
            const uint64_t value = 1 + random() % (uint64_t{1} << random() % (bits - 1));
            const divisor_t divisor = divisor_of(value, bits == 64);
            for (const uint64_t x : {value - 1, value, random() % top, top - 1, top})
                REQUIRE(((high_half(x, divisor.multiplier, bits) + x) >> divisor.shift) == x / value);
        }
}
