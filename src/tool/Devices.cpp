#include "arm_compute/core/CL/CLDevices.h"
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
        const DeviceProfile profile = query_device_profile(device);
        std::cout << number++ << ": " << profile.name << (device() == chosen() ? " (default)" : "") << "\n   "
                  << cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>() << ", driver "
                  << device.getInfo<CL_DRIVER_VERSION>() << ", " << profile.cores << " cores, buffers up to "
                  << (profile.max_buffer_bytes >> 20U) << " MiB, " << (profile.fp64 ? "with" : "no") << " F64\n";
    }
}
} // namespace clfold::tool
