#include "arm_compute/core/ExecutionPlan.h"

#include <array>

namespace clfold
{
const char *to_string(Traversal traversal)
{
    constexpr std::array names{"rows", "columns", "narrow", "tile", "merge", "loops"};
    return names.at(static_cast<size_t>(traversal));
}

std::ostream &operator<<(std::ostream &stream, const PlanStage &stage)
{
    constexpr std::array passes{"", "map ", "fused "};
    stream << passes.at(static_cast<size_t>(stage.pass)) << to_string(stage.traversal) << "(group " << stage.group_size;
    for (const auto &[name, value] : {std::pair{"vector", stage.vector_width},
                                      {"unroll", stage.unroll},
                                      {"chunk", stage.chunk},
                                      {"team", stage.team},
                                      {"fold", stage.fold},
                                      {"slabs", stage.slabs},
                                      {"parts", stage.parts}})
        if (value > 1)
            stream << ", " << name << ' ' << value;
    constexpr std::array loads{"", ", realigned", ", unaligned", ", spread", ", shifted"};
    return stream << (stage.side_by_side ? ", side by side" : "") << (stage.crosswise ? ", crosswise" : "")
                  << loads.at(static_cast<size_t>(stage.load)) << ')';
}

std::ostream &operator<<(std::ostream &stream, const ExecutionPlan &plan)
{
    for (const PlanStage &stage : plan.stages)
        stream << (&stage == plan.stages.data() ? "" : " + ") << stage;
    return stream;
}
} // namespace clfold
