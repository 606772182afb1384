// Every traversal on tensors small enough for a simulator.

#include "arm_compute/runtime/CL/CLFunctions.h"
#include "src/core/Require.h"
#include "tests/harness/LayerCase.h"
#include "tests/harness/Layouts.h"

#include <set>

using namespace clfold;
using namespace clfold::validation;

TEST_CASE("small: every traversal, in tensors that end with their buffers")
{
    using T = Traversal;
    const View tight{1, 1, 0, 0, false, 0};
    const std::vector<Layout> all{
        {"rows", T::ROWS, TensorShape(301, 3), Coordinates(0), tight, tight},
        {"columns", T::COLUMNS, TensorShape(521, 17), Coordinates(1), tight, tight},
        {"aligned-columns", T::COLUMNS, TensorShape(72, 19), Coordinates(1)},
        {"shifted-columns", T::COLUMNS, TensorShape(67, 259, 2), Coordinates(1), {0, 1, 0, 0, false, 0}, tight},
        {"narrow", T::NARROW, TensorShape(3, 307, 10), Coordinates(0, 2), tight, tight},
        {"tile", T::TILE, TensorShape(7, 300), Coordinates(0), tight, tight},
        {"tile-steps", T::TILE, TensorShape(3, 3001), Coordinates(1), tight, tight},
        {"tile-crosswise", T::TILE, TensorShape(3, 5, 601), Coordinates(0, 2), tight, tight},
        {"split", T::MERGE, TensorShape(270001), Coordinates(0), tight, tight},
    };
    std::set<Traversal> reached;
    for (const Layout &layout : all)
    {
        const auto body = [&](Random &random) {
            const auto input = [&](size_t element) {
                return viewed(dense(layout.shape, elements.at(element)), layout.input);
            };
            const size_t half_unless_split = layout.traversal == T::MERGE ? 0 : 1;
            for (const PlanStage &stage :
                 check({{ReductionOperation::SUM, layout.axes}, input(half_unless_split), layout.output}, random)
                     .stages)
                reached.insert(stage.traversal);
            check({"layer_norm", input(0), layout.axes, layout.output, layout.traversal != T::ROWS, true}, random);
            if (layout.traversal == T::TILE) // whose neighbours share words of local memory
                check({"softmax", TensorInfo(layout.shape, 1, DataType::QASYMM8, {0.1F, 3}), layout.axes}, random);
        };
        run_case(detail::text("small/", layout.name), body);
    }
    if (runs_all_of("small/"))
        CHECK((reached == traversals_of(profile().kind)));
}
