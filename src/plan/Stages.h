#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "src/plan/Job.h"
#include "src/plan/Tuning.h"

namespace clfold::detail
{
constexpr uint64_t power_of_two_below(uint64_t n)
{
    uint64_t power = 1;
    while (power <= n / 2)
        power *= 2;
    return power;
}

/** Chooses the traversal for one pass over a job, its vectors and its work-group, of at most @p group. No split. */
PlanStage shape_stage(const Job &job, Pass pass, const DeviceProfile &device, const Tuning &tuning, uint64_t group);
} // namespace clfold::detail
