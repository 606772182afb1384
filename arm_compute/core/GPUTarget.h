#pragma once

#include "arm_compute/core/Api.h"

namespace clfold
{
/** A Mali architecture, for users' own kernels. clfold plans from a DeviceProfile instead. */
enum class GPUTarget
{
    UNKNOWN,
    MIDGARD,
    BIFROST,
    VALHALL
};
} // namespace clfold
