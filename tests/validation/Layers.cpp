#include "src/describe/Layers.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/plan/Planner.h"
#include "tests/harness/LayerCase.h"
#include "tests/harness/Layouts.h"

#include <set>

using namespace clfold;
using namespace clfold::validation;
using detail::text;

namespace
{
/** Those of the reductions that are small enough to check every output of, and some that only layers tell apart. */
std::vector<Layout> layer_layouts()
{
    std::vector<Layout> all;
    std::copy_if(layouts().begin(), layouts().end(), std::back_inserter(all),
                 [](const Layout &layout) { return layout.traversal != "split"; });
    all.push_back({"long-rows-in-a-tile", "tile", TensorShape(101, 2, 9, 30), Coordinates(0, 2), {1}, {1}});
    all.push_back({"pairs-apart", "columns", TensorShape(2, 5003, 3), Coordinates(0, 2), {1}, {1}});
    all.push_back({"rows-read-twice", "rows", TensorShape(40009, 2), Coordinates(0), {1}, {1}});
    all.push_back({"long-row", "split", TensorShape(530003), Coordinates(0), {3}, {3}});
    all.push_back({"long-columns", "split", TensorShape(72, 7411), Coordinates(1)});
    all.push_back({"long-ragged-columns", "split", TensorShape(77, 7411), Coordinates(1)});
    all.push_back({"long-channels", "split", TensorShape(3, 88003, 2), Coordinates(1)});
    all.push_back({"long-groups", "split", TensorShape(4, 8, 17001), Coordinates(0, 2)});
    return all;
}

LayerCase case_of(const std::string &op, const Element &element, const Layout &layout, size_t variant)
{
    LayerCase test{op,
                   viewed(dense(layout.shape, element), layout.input),
                   layout.axes,
                   layout.output,
                   variant % 3 == 1,
                   variant % 2 == 0,
                   variant % 5 < 2,
                   variant % 7 < 2};
    if (op != "bias_add" && variant % 11 < 3)
        test.code_type = std::array{DataType::QASYMM8, DataType::QASYMM8_SIGNED, DataType::QSYMM16}[variant % 11];
    return test;
}

void check_layout(const std::string &op, const Element &element, const Layout &layout, size_t variant)
{
    run_case(text(op, "/", element.name, "/", layout.name, "/", variant),
             [&](Random &random) { check(case_of(op, element, layout, variant), random); });
}

/** All that picks the code of a plan, and how often it reads. */
std::string kind_of_plan(const TensorShape &shape, int axis)
{
    const TensorInfo info(shape, 1, DataType::F32);
    const detail::Plan plan =
        detail::make_plan(detail::describe_softmax({&info, &info}, {Coordinates(axis)}), profile());
    const detail::Launch &launch = plan.launches.front();
    const detail::Switches &switches = launch.switches;
    // Loops have a round for each length, which is no threshold.
    const uint64_t round = switches.IN_LOOPS ? 0 : switches.UNROLL;
    return text(plan.launches.size(), switches.TRAVERSAL, round, "/", switches.WIDTH, "/", switches.TEAMED,
                switches.KEEPS_OUTPUT, launch.work.steps <= launch.round_steps, switches.SIDE_BY_SIDE,
                switches.RUN_LANES);
}
} // namespace

TEST_CASE("layers: each operation in each type, over the layouts")
{
    const std::vector<Layout> all = layer_layouts();
    size_t variant = 0;
    for (const std::string op : layer_names)
        for (const Element &element : elements)
            for (size_t n = 0; takes(op, element) && n < (settings().full ? all.size() : 1); ++n, ++variant)
                if (settings().full || is_data_type_float(element.type) || variant % 2 == 0)
                    check_layout(op, element, all[settings().full ? n : variant * 5 % all.size()], variant);
}

TEST_CASE("layers: every traversal is reached, fused and as a map")
{
    std::set<std::string> reached;
    for (const Layout &layout : layer_layouts())
        for (const char *op : {"layer_norm", "bias_add"})
        {
            const auto body = [&](Random &random) {
                for (const PlanStage &stage : check({op, viewed(dense(layout.shape, elements[0]), layout.input),
                                                     layout.axes, layout.output, false, true},
                                                    random)
                                                  .stages)
                {
                    reached.insert(stage.description.substr(0, stage.description.find('(')));
                    if (stage.description.find("merging") != std::string::npos)
                        reached.insert("merging");
                }
            };
            const std::set<std::string> quick{"ragged-rows",         "short-columns", "short-runs-apart", "tiny-rows",
                                              "long-rows-in-a-tile", "long-channels", "long-groups",      "long-row"};
            if (settings().full || quick.count(layout.name) > 0)
                run_case(text("traversals/", op, "/", layout.name), body);
        }
    if (!runs_all_of("traversals/"))
        return;
    for (const std::string &traversal : traversals_of(profile().kind))
        for (const char *pass : {"fused ", "map "})
        {
            const std::string wanted = traversal == "split" ? "merging" : pass + traversal;
            const size_t times = profile().kind == DeviceKind::MOBILE_GPU && wanted == "fused narrow" ? 0 : 1;
            CHECK_MESSAGE(reached.count(wanted) == times, wanted);
        }
}

TEST_CASE("layers: operands that start off each other's boundaries")
{
    struct Unlike
    {
        const char *name;
        /** A part of a desktop GPU's plan. */
        const char *planned;
        LayerCase test;
    };
    const auto input = [](const TensorShape &shape, DataType type, const View &view = {}) {
        return viewed(
            TensorInfo(shape, 1, type, type == DataType::QASYMM8 ? QuantizationInfo(0.05F, 3) : QuantizationInfo()),
            view);
    };
    using T = DataType;
    const View padded{0, 1, 3, 0, false, 0};
    const View reversed{0, 1, 0, 0, true, 0};
    TensorInfo overlapping;
    overlapping.init(TensorShape(2, 5, 3000), 1, T::F32, Strides(4, 4, 64), 0, size_t{64} * 3000);
    TensorInfo crossed;
    crossed.init(TensorShape(3, 7, 3000), 1, T::F32, Strides(28, 4, 84), 0, size_t{84} * 3000);
    const std::vector<Unlike> all{
        {"halves in padded rows", "realigned", {"softmax", input({601, 9}, T::F16, padded)}},
        {"bytes in padded runs", "realigned", {"log_softmax", input({2203, 2, 3}, T::QASYMM8, padded), {0, 2}}},
        {"floats in padded rows", "unaligned", {"layer_norm", input({301, 9}, T::F32, padded), {0}, {}, false, true}},
        {"short padded rows", "tile", {"rms_norm", input({19, 700}, T::BFLOAT16, padded), {0}, {}, false, true}},
        {"rows that overlap", "tile", {"softmax", overlapping, {1}}},
        {"a scale beside odd rows", "rows", {"layer_norm", input({20011, 3}, T::F16), {0}, {}, false, true}},
        {"a mask beside odd rows", "rows", {"softmax", input({2051, 5}, T::F16), {0}, {}, false, true}},
        {"long odd lines", "shifted", {"instance_norm", input({1027, 4099}, T::F16), {1}, {}, true, true}},
        {"short odd rows", "paired", {"softmax", input({67, 200}, T::F32), {0}}},
        {"transposed rows", "fused rows", {"softmax", input({300, 24}, T::F32, reversed), {1}}},
        {"transposed long rows", "map rows", {"rms_norm", input({3, 70001}, T::F16, reversed), {1}, {}, false, true}},
        {"transposed columns",
         "fused columns",
         {"layer_norm", input({90, 40}, T::F16, reversed), {0}, {}, false, true}},
        {"transposed outputs", "columns", {"softmax", input({21, 5, 40}, T::F32, reversed), {1}}},
        {"transposed runs", "rows", {"l2_normalize", input({21, 5, 40}, T::F32, reversed), {0, 2}}},
        {"transposed within a tile", "tile", {"softmax", crossed, {0, 1}}},
    };
    for (const Unlike &unlike : all)
        run_case(text("unlike/", unlike.name), [&](Random &random) {
            const std::string last = check(unlike.test, random).stages.back().description;
            if (profile().kind == DeviceKind::DESKTOP_GPU && profile().max_group_size >= 256 && profile().device_fences)
                CHECK_MESSAGE(last.find(unlike.planned) != std::string::npos, last);
        });
}

TEST_CASE("layers: every row width up to 130")
{
    for (size_t width = 1; width <= 130; ++width)
    {
        const auto body = [&](Random &random) {
            check({"softmax", dense({width, 37}, elements[0])}, random);
            if (settings().full)
                check({"layer_norm", dense({width, 37}, elements[1]), {0}, {}, false, true}, random);
        };
        run_case(text("widths/", width), body);
    }
}

TEST_CASE("layers: the lengths on both sides of each of the planner's thresholds")
{
    size_t thresholds = 0;
    for (const int axis : {0, 1})
    {
        // Rows grow by whole vectors, and are tried with one element more and less too.
        const size_t step = axis == 0 ? 4 : 1;
        const auto shape_of = [&](size_t length) {
            return axis == 0 ? TensorShape(length, 3) : TensorShape(64, length);
        };
        for (size_t low = step; low * (axis == 0 ? 3 : 64) < 300000;)
        {
            const std::string kind = kind_of_plan(shape_of(low), axis);
            size_t high = low + (low / 4 / step + 1) * step;
            while (high - low > step && kind_of_plan(shape_of(high), axis) != kind)
            {
                const size_t middle = low + (high - low) / 2 / step * step;
                (kind_of_plan(shape_of(middle), axis) == kind ? low : high) = middle;
            }
            const bool differs = kind_of_plan(shape_of(high), axis) != kind;
            thresholds += differs ? 1 : 0;
            for (const size_t length : differs ? std::set{low - step / 4, low, low + 1, high} : std::set<size_t>())
                run_case(text("threshold/axis-", axis, "/", length), [&](Random &random) {
                    check({"softmax", dense(shape_of(length), elements[0]), {axis}}, random);
                });
            low = high;
        }
    }
    CHECK(thresholds >= 4);
}

TEST_CASE("layers: random shapes, axes, views and options")
{
    for (size_t n = 0; n < (settings().full ? 400 : 4); ++n)
    {
        const auto body = [](Random &random) {
            const std::string op = layer_names.at(random() % layer_names.size());
            const Element *element = nullptr;
            while (element == nullptr || !takes(op, *element))
                element = &elements.at(random() % elements.size());
            Layout layout = random_layout(random);
            if (layout.axes.num_dimensions() % MAX_DIMS == 0) // one must be left for the channels
                layout.axes = Coordinates(0);
            const std::string what = text(op, " of ", element->name, layout.shape, " over ", layout.axes);
            INFO(what);
            check(case_of(op, *element, layout, random() % 210), random);
        };
        run_case(text("random-layer/", n), body);
    }
}

DEVICE_TEST("layers/ACL's names")
{
    const auto run = [](IFunction &function, TestTensor &output, const std::vector<Real> &expected) {
        function.run();
        output.fetch();
        expect_close(output.values(), expected, 1e-5L);
    };
    const TensorInfo info(TensorShape(2, 2), 1, DataType::F32, DataLayout::NHWC);
    TestTensor input(info);
    TestTensor output(info);
    input.fill({3, 0, 4, 2});
    CLSoftmaxLayer softmax;
    softmax.configure(&input, &output, std::log(2.0F), -1);
    run(softmax, output, {1.0L / 3, 0.2L, 2.0L / 3, 0.8L});
    CLLogSoftmaxLayer log_softmax;
    log_softmax.configure(&input, &output, 0);
    run(log_softmax, output, std::vector<Real>(4, -std::log(2.0L)));
    CLL2NormalizeLayer l2;
    l2.configure(&input, &output, -2);
    run(l2, output, {0.6L, 0, 0.8L, 1});
    CLInstanceNormalizationLayer instance;
    instance.configure(&input, &output, 2, 10);
    run(instance, output, {8, 8, 12, 12});
    CLMeanStdDevNormalizationLayer in_place;
    in_place.configure(&input);
    run(in_place, input, {1, -1, 1, -1});
}
