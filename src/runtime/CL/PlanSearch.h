#pragma once

#include "src/opencl/Task.h"

#include <chrono>

namespace clfold::detail
{
/** Turns one knob at a time, on scratch tensors, and keeps a turn if its plan gives the default plan's results and is
 *  faster twice over. Returns no choices if none is. */
Choices search_plans(const CLCompileContext &context, const Job &job, std::chrono::duration<double> budget);
} // namespace clfold::detail
