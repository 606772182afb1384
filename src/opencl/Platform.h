#pragma once

#include "arm_compute/core/CL/CLDevices.h"

namespace clfold::detail
{
/** Older C++ bindings give a handle for this query, and newer ones an object. */
inline cl::Platform platform_of(const cl::Device &device)
{
    return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>());
}

/** The major compute capability of a GPU whose compiler is NVIDIA's own, and so takes PTX; else 0. */
inline cl_uint nvidia_generation(const cl::Device &device)
{
    const bool is_nvidias =
        has_extension(device, "cl_nv_compiler_options") && has_extension(device, "cl_nv_device_attribute_query");
    return is_nvidias ? device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() : 0;
}
} // namespace clfold::detail
