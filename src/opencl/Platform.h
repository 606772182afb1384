#pragma once

#include "arm_compute/core/CL/OpenCL.h"

namespace clfold::detail
{
/** Older C++ bindings give a handle for this query, and newer ones an object. */
inline cl::Platform platform_of(const cl::Device &device)
{
    return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>());
}
} // namespace clfold::detail
