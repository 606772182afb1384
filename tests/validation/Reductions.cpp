#include "src/core/Require.h"
#include "src/describe/Operations.h"
#include "src/describe/TypeRules.h"
#include "tests/harness/Layouts.h"
#include "tests/harness/ReductionCase.h"

#include <set>

using namespace clfold;
using namespace clfold::validation;
using detail::Operation;
using detail::text;

namespace
{
/** The layouts that reach a desktop GPU's also reach each form of a CPU's loops. */
constexpr size_t traversal_count = desktop_traversals.size();

bool takes(const Operation &operation, const Element &element)
{
    return element.channels == 1 || operation.channels != detail::Channels::Refused;
}

/** Runs a layout, and checks that it reaches the traversal that it is there for. */
void check_layout(const Operation &operation, const Element &element, const Layout &layout, size_t variant)
{
    ReductionCase test{{*operation.id, layout.axes, variant % 2 == 0},
                       viewed(dense(layout.shape, element), layout.input),
                       layout.output};
    test.special_values = variant % 3 != 0;
    test.info.nan = variant % 3 == 2 ? NanPolicy::IGNORE : NanPolicy::PROPAGATE;
    test.info.tie = variant / 2 % 2 == 0 ? TiePolicy::FIRST : TiePolicy::LAST;
    const auto body = [&](Random &random) {
        const ExecutionPlan plan = check(test, random);
        const std::string reached =
            layout.traversal == "split" && plan.workspace_bytes > 0 ? "split" : plan.stages.front().kernel;
        // Two channels change the shape, and other kinds of device cut the shapes among the traversals otherwise.
        if (element.channels == 1 && profile().kind == DeviceKind::DESKTOP_GPU && profile().max_group_size >= 256)
            CHECK(reached == layout.traversal);
    };
    run_case(text(operation.name, "/", element.name, "/", layout.name, "/", variant), body);
}

/** Hands out each traversal's layouts in turn, and remembers which pairs it has served. */
class Pairs
{
public:
    /** Runs the case if it has a new pair with the traversal or, if that will do, a new operation and type. */
    void cover(const Operation &operation, const Element &element, size_t traversal, bool for_types)
    {
        const std::array<Pair, 3> pairs{{{std::string(operation.name), element.name},
                                         {std::string(operation.name), text(traversal)},
                                         {element.name, text(traversal)}}};
        if (for_types ? _seen.count(pairs[0]) > 0 : _seen.count(pairs[1]) + _seen.count(pairs[2]) == 2)
            return;
        _seen.insert(pairs.begin(), pairs.end());
        std::vector<const Layout *> choices;
        for (const Layout &layout : layouts())
            if (layout.traversal == desktop_traversals.at(traversal))
                choices.push_back(&layout);
        check_layout(operation, element, *choices[_turns[traversal]++ % choices.size()], _cases++);
    }

private:
    using Pair = std::pair<std::string, std::string>;
    std::set<Pair> _seen;
    std::array<size_t, traversal_count> _turns{};
    size_t _cases = 0;
};

template <typename Visit>
void for_each_operation_and_type(Visit visit)
{
    for (size_t o = 0; o < detail::reductions().size(); ++o)
        for (size_t e = 0; e < elements.size(); ++e)
            if (takes(detail::reductions()[o], elements[e]))
                visit(detail::reductions()[o], elements[e], o + e);
}

ReductionCase random_case(const Operation &operation, const Element &element, Random &random)
{
    const Layout layout = random_layout(random);
    return {{*operation.id, layout.axes, random() % 2 == 0},
            viewed(dense(layout.shape, element), layout.input),
            layout.output,
            random() % 2 == 0};
}
} // namespace

TEST_CASE("reductions: each pair of operation, type and traversal")
{
    const size_t programs_before = CLKernelLibrary::get().get_compile_context().num_built_programs();
    Pairs pairs;
    for (size_t shift = 0; shift < traversal_count; ++shift)
        for_each_operation_and_type([&](const Operation &operation, const Element &element, size_t n) {
            pairs.cover(operation, element, (n + shift) % traversal_count, false);
        });
    // The rest go along rows and through tiles, whose programs build soonest.
    for_each_operation_and_type([&](const Operation &operation, const Element &element, size_t n) {
        constexpr size_t rows = 0;
        constexpr size_t tile = 3;
        pairs.cover(operation, element, n % 2 == 0 ? rows : tile, true);
    });
    CHECK(CLKernelLibrary::get().get_compile_context().num_built_programs() - programs_before <=
          250 * elements.size() / 12);
}

TEST_CASE("reductions: every traversal of this kind of device is reached")
{
    std::set<std::string> reached;
    for (const Layout &layout : layouts())
    {
        const ReductionCase test{{ReductionOperation::SUM, layout.axes},
                                 viewed(dense(layout.shape, elements[0]), layout.input),
                                 layout.output};
        run_case(text("traversals/", layout.name),
                 [&](Random &random) { note_traversals(check(test, random), reached); });
    }
    if (runs_all_of("traversals/"))
        CHECK((reached == traversals_of(profile().kind)));
}

TEST_CASE("reductions: the cross product")
{
    // Without --full, a sample of it that changes with the seed.
    constexpr size_t one_in = 293;
    auto n = static_cast<size_t>(settings().seed);
    for_each_operation_and_type([&](const Operation &operation, const Element &element, size_t variant) {
        for (const Layout &layout : layouts())
        {
            if (settings().full || n++ % one_in == 0)
                check_layout(operation, element, layout, 1000 + variant);
            ++variant;
        }
    });
}

TEST_CASE("reductions: every length up to 70, at shifting offsets")
{
    for (size_t length = 1; length <= 70; ++length)
        for (const int axis : {0, 1})
        {
            const TensorShape shape(length, 41, 3);
            const View view{length % 17, 1, 0, 0, false, 0};
            const auto body = [&](Random &random) {
                check({{ReductionOperation::SUM, Coordinates(axis)}, viewed(dense(shape, elements[0]), view)}, random);
                if (settings().full || axis == 0)
                    check(
                        {{ReductionOperation::ARG_IDX_MAX, Coordinates(axis)}, viewed(dense(shape, elements[8]), view)},
                        random);
            };
            run_case(text("lengths/", length, "/axis-", axis), body);
        }
}

TEST_CASE("reductions: short columns of bytes, whose results are no aligned vectors")
{
    for (const ReductionOperation op : {ReductionOperation::MIN, ReductionOperation::SUM})
        run_case(text("small/short-byte-columns/", static_cast<int>(op)), [&](Random &random) {
            check({{op, Coordinates(1)}, dense(TensorShape(203, 5, 3), elements[8])}, random);
        });
}

TEST_CASE("reductions: random shapes, axes, views and output types")
{
    for (int n = 0; n < (settings().full ? 400 : 6); ++n)
    {
        const auto body = [](Random &random) {
            const Element &element = elements[random() % elements.size()];
            const Operation *operation = nullptr;
            while (operation == nullptr || !takes(*operation, element))
                operation = &detail::reductions()[random() % detail::reductions().size()];
            ReductionCase test = random_case(*operation, element, random);
            const auto types = detail::output_types(*operation, test.input);
            test.info.output_type = types[random() % types.size()];
            test.info.nan = random() % 3 == 0 ? NanPolicy::IGNORE : NanPolicy::PROPAGATE;
            test.info.tie = random() % 2 == 0 ? TiePolicy::FIRST : TiePolicy::LAST;
            const std::string what = text(operation->name, " of ", element.name, test.input.tensor_shape(), " over ",
                                          test.info.axes, " to ", test.info.output_type);
            INFO(what);
            check(test, random);
        };
        run_case(text("random/", n), body);
    }
}

TEST_CASE("reductions: random shapes, axes and views of one sum, whose programs they share")
{
    for (int n = 0; n < (settings().full ? 1500 : 12); ++n)
        run_case(text("random-sum/", n), [](Random &random) {
            check(random_case(detail::operation_of(ReductionOperation::SUM), elements[0], random), random);
        });
}
