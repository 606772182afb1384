#pragma once

#include "arm_compute/core/Api.h"

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace clfold
{
/** One launch. */
struct PlanStage
{
    std::string kernel;      ///< Its name, as a profiler shows it.
    std::string description; ///< For people. It changes with the engine.
    uint64_t groups = 0;
    uint64_t group_size = 0;
};

/** The launches that compute a result, and the memory that they pass partial results through. */
struct ExecutionPlan
{
    std::vector<PlanStage> stages;
    uint64_t workspace_bytes = 0;
};

CLFOLD_API std::ostream &operator<<(std::ostream &stream, const PlanStage &stage);
CLFOLD_API std::ostream &operator<<(std::ostream &stream, const ExecutionPlan &plan);
} // namespace clfold
