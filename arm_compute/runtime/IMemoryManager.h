#pragma once

#include "arm_compute/core/Api.h"

namespace clfold
{
/** Functions take a null pointer to one, and own their workspaces. */
class IMemoryManager;
} // namespace clfold
