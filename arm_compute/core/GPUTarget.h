#pragma once

#include "arm_compute/core/Api.h"

#include <string>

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

CLFOLD_API GPUTarget get_target_from_name(const std::string &device_name);
} // namespace clfold
