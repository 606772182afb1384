#include "arm_compute/core/CL/CLDevices.h"
#include "src/core/Require.h"
#include "src/opencl/Driver.h"
#include "src/tool/Commands.h"

#include <iostream>

namespace clfold::tool
{
void list_devices(bool as_json)
{
    const cl::Device chosen = default_opencl_device();
    if (as_json)
    {
        std::cout << query_device_profile(chosen).to_json() << '\n';
        return;
    }
    size_t number = 0;
    for (const cl::Device &device : opencl_devices())
    {
        std::cout << number++ << ": " << device.getInfo<CL_DEVICE_NAME>() << (device() == chosen() ? " (default)" : "")
                  << "\n   "
                  << cl::Platform(detail::ask<cl_platform_id>(device, CL_DEVICE_PLATFORM)).getInfo<CL_PLATFORM_NAME>()
                  << ", driver " << device.getInfo<CL_DRIVER_VERSION>() << ", ";
        const auto print_profile = [&] {
            const DeviceProfile profile = query_device_profile(device);
            std::cout << profile.cores << " cores, buffers up to " << (profile.max_buffer_bytes >> 20U) << " MiB, "
                      << (profile.fp64 ? "with" : "no") << " F64";
        };
        std::cout << detail::status_of(print_profile).error_description() << '\n';
    }
}
} // namespace clfold::tool
