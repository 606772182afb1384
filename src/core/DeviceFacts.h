#pragma once

#include "arm_compute/core/DeviceProfile.h"

namespace clfold::detail
{
/** What a driver says of a device, as clinfo lists it. */
struct DeviceFacts
{
    std::string platform;
    std::string name;
    /** Such as "OpenCL 3.0 v1.g13p0". */
    std::string version;
    /** With spaces between. */
    std::string extensions;
    std::string driver_version{};
    bool is_gpu = true;
    bool embedded_profile = false;
    bool unified_memory = false;
    bool dedicated_local_memory = false;
    bool rounds_to_nearest = true;
    bool has_infinities = true;
    bool device_fences = false;
    uint32_t compute_units = 1;
    uint32_t group_size_multiple = 1;
    uint32_t max_group_size = 1;
    uint64_t local_memory_bytes = 0;
    uint64_t max_buffer_bytes = 0;
    uint64_t max_argument_bytes = 0;
};

bool is_among(const std::string &extension, const std::string &extensions);

/** Refuses a device that lacks what the kernels need, with all the reasons. */
DeviceProfile profile_of(const DeviceFacts &facts);
} // namespace clfold::detail
