#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "src/plan/Job.h"

#include <set>
#include <string>

namespace clfold::detail
{
/** What the compiler is given. No length, stride or scale is in it, so many jobs share one. */
struct Program
{
    std::string source;
    std::set<std::string> options;
};

/** The program that holds a stage's kernel, under its traversal's name. A merge shares the stage before's. */
Program program_for(const Job &job, const ExecutionPlan &plan, size_t stage_index);
} // namespace clfold::detail
