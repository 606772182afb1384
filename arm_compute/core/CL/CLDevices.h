#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/DeviceProfile.h"
#include "arm_compute/core/GPUTarget.h"

namespace clfold
{
/** The devices of all platforms; none if there is no driver. */
CLFOLD_API std::vector<cl::Device> opencl_devices();

/** The device that CLFOLD_DEVICE names, by its place in opencl_devices() or by a part of its name.
 *  Without that variable, the first GPU, else the first device. Throws if there is none. */
CLFOLD_API cl::Device default_opencl_device();

CLFOLD_API bool has_extension(const cl::Device &device, const std::string &extension);

/** What the device says of itself. Throws, with the reason, if it lacks what the kernels need. */
CLFOLD_API DeviceProfile query_device_profile(const cl::Device &device);

CLFOLD_API GPUTarget get_target_from_device(const cl::Device &device);
} // namespace clfold
