#include "arm_compute/core/ExecutionPlan.h"

namespace clfold
{
std::ostream &operator<<(std::ostream &stream, const PlanStage &stage)
{
    return stream << stage.description;
}

std::ostream &operator<<(std::ostream &stream, const ExecutionPlan &plan)
{
    if (plan.stages.empty())
        return stream << "nothing";
    for (const PlanStage &stage : plan.stages)
        stream << (&stage == plan.stages.data() ? "" : " + ") << stage;
    return stream;
}
} // namespace clfold
