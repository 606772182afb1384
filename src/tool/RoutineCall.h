#pragma once

#include "src/tool/Instance.h"

namespace clfold::tool
{
/** Runs an instance's layer as a C program would, on its buffers at their present lengths. Empty if no routine takes
 *  the layer. */
std::function<void()> routine_call(Instance &instance);
} // namespace clfold::tool
