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
    const View tight{1, 1, 0, 0, false, 0};
    const std::vector<Layout> all{
        {"rows", "rows", TensorShape(301, 3), Coordinates(0), tight, tight},
        {"columns", "columns", TensorShape(521, 17), Coordinates(1), tight, tight},
        {"aligned-columns", "columns", TensorShape(72, 19), Coordinates(1)},
        {"shifted-columns", "columns", TensorShape(67, 259, 2), Coordinates(1), {0, 1, 0, 0, false, 0}, tight},
        {"narrow", "narrow", TensorShape(3, 307, 10), Coordinates(0, 2), tight, tight},
        {"tile", "tile", TensorShape(7, 300), Coordinates(0), tight, tight},
        {"tile-steps", "tile", TensorShape(3, 3001), Coordinates(1), tight, tight},
        {"tile-crosswise", "tile", TensorShape(3, 5, 601), Coordinates(0, 2), tight, tight},
        {"split", "split", TensorShape(270001), Coordinates(0), tight, tight},
    };
    std::set<std::string> reached;
    for (const Layout &layout : all)
    {
        const auto body = [&](Random &random) {
            const auto input = [&](size_t element) {
                return viewed(dense(layout.shape, elements.at(element)), layout.input);
            };
            const size_t half_unless_split = layout.traversal == "split" ? 0 : 1;
            note_traversals(
                check({{ReductionOperation::SUM, layout.axes}, input(half_unless_split), layout.output}, random),
                reached);
            check({"layer_norm", input(0), layout.axes, layout.output, layout.traversal != "rows", true}, random);
            if (layout.traversal == "rows")
            {
                LayerCase attention{"softmax", input(1), layout.axes, layout.output};
                attention.causal = attention.lengths = true;
                check(attention, random);
            }
            if (layout.traversal == "tile") // whose neighbours share words of local memory
                check({"softmax", TensorInfo(layout.shape, 1, DataType::QASYMM8, {0.1F, 3}), layout.axes}, random);
        };
        run_case(detail::text("small/", layout.name), body);
    }
    if (runs_all_of("small/"))
        CHECK((reached == traversals_of(profile().kind)));
}
