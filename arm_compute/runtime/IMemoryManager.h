#pragma once

#include "arm_compute/runtime/MemoryManagerOnDemand.h"

namespace clfold
{
using IMemoryManager = MemoryManagerOnDemand;
} // namespace clfold
