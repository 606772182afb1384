#pragma once

#include "arm_compute/core/CL/OpenCL.h"

namespace clfold::detail
{
/** From the program cache, or else compiled and put there. A failed build throws, with the compiler's log. */
cl::Program build_program(const cl::Context &context, const cl::Device &device, const std::string &top_source,
                          std::string options);
} // namespace clfold::detail
