#pragma once

#include "arm_compute/core/Api.h"

#include <cstdint>
#include <string>

namespace clfold
{
enum class DeviceKind
{
    CPU,
    MOBILE_GPU, ///< Shares the host's memory, or has no dedicated local memory.
    DESKTOP_GPU
};

/** All that the planner knows of a device. The defaults describe plain OpenCL 1.2. */
struct CLFOLD_API DeviceProfile
{
    std::string name = "opencl-1.2";
    DeviceKind kind = DeviceKind::MOBILE_GPU;
    uint32_t cores = 1;
    uint32_t warp = 1; ///< Work-items that run in step; 1 if none do.
    uint32_t max_group_size = 64;
    uint64_t local_memory_bytes = 32768;
    uint64_t max_buffer_bytes = UINT64_MAX;
    bool fp64 = false;
    bool sub_groups = false;
    /** If not 0, the driver silently ends a work-item's loops after this many turns in all. */
    uint64_t max_loop_turns = 0;
    /** Whether atomics can release and acquire at device scope, so that a group can read what another has written. */
    bool device_fences = false;

    /** A built-in profile, or else the one in that file. Throws, with the reason, if it is neither. */
    static DeviceProfile load(const std::string &name_or_path);
    /** The text of a file that load() reads. */
    std::string to_json() const;
    /** This profile's kind, cores and warp, within the limits and features that @p device has too. */
    DeviceProfile within(const DeviceProfile &device) const;
};
} // namespace clfold
