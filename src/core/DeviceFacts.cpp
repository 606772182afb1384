#include "src/core/DeviceFacts.h"

#include "arm_compute/core/GPUTarget.h"
#include "src/core/Require.h"

#include <algorithm>
#include <array>
#include <vector>

namespace clfold
{
namespace detail
{
namespace
{
/** What the full profile promises, and an embedded one need not. */
void check_abilities(const DeviceFacts &facts)
{
    constexpr uint64_t argument_bytes = 1024;
    std::vector<std::string> lacks;
    if (facts.embedded_profile && !is_among("cles_khr_int64", facts.extensions))
        lacks.emplace_back("64-bit integers (cles_khr_int64)");
    if (!facts.rounds_to_nearest)
        lacks.emplace_back("floats that round to nearest");
    if (!facts.has_infinities)
        lacks.emplace_back("infinities and NaNs");
    if (facts.max_argument_bytes < argument_bytes)
        lacks.push_back(text(argument_bytes, " bytes of kernel arguments (it has ", facts.max_argument_bytes, ")"));
    require(lacks.empty(), "clfold cannot run on ", facts.name, " (", facts.version, "), which lacks ", listed(lacks));
}

/** Seen in Mesa 22.3, and not in 25.0. */
bool cuts_loops_short(const DeviceFacts &facts)
{
    return facts.platform == "rusticl" && facts.name.rfind("llvmpipe", 0) == 0 && facts.driver_version < "25";
}

DeviceKind kind_of(const DeviceFacts &facts)
{
    if (cuts_loops_short(facts)) // so it needs many work-items with short loops
        return DeviceKind::MOBILE_GPU;
    if (!facts.is_gpu)
        return DeviceKind::CPU;
    // Rusticl says of every GPU that its local memory is global.
    const bool own_local_memory = facts.dedicated_local_memory || facts.platform == "rusticl";
    return own_local_memory && !facts.unified_memory ? DeviceKind::DESKTOP_GPU : DeviceKind::MOBILE_GPU;
}
} // namespace

bool is_among(const std::string &extension, const std::string &extensions)
{
    return (" " + extensions + " ").find(" " + extension + " ") != std::string::npos;
}

DeviceProfile profile_of(const DeviceFacts &facts)
{
    check_abilities(facts);
    DeviceProfile profile;
    profile.name = facts.name;
    profile.kind = kind_of(facts);
    profile.cores = facts.compute_units;
    // Midgard's work-items do not run in step, though its driver prefers multiples of 4.
    const bool has_warps = facts.is_gpu && get_target_from_name(facts.name) != GPUTarget::MIDGARD;
    profile.warp = has_warps ? std::max(facts.group_size_multiple, 1U) : 1;
    profile.max_group_size = facts.max_group_size;
    profile.local_memory_bytes = facts.local_memory_bytes;
    profile.max_buffer_bytes = facts.max_buffer_bytes;
    profile.fp64 = is_among("cl_khr_fp64", facts.extensions);
    // Their built-ins need OpenCL C 2.0.
    profile.sub_groups = is_among("cl_khr_subgroups", facts.extensions) && facts.version >= "OpenCL 2";
    profile.max_loop_turns = cuts_loops_short(facts) ? 65535 : 0;
    profile.device_fences = facts.device_fences;
    return profile;
}
} // namespace detail

GPUTarget get_target_from_name(const std::string &device_name)
{
    const size_t start = device_name.find("Mali-");
    const std::string model = start == std::string::npos ? "" : device_name.substr(start + 5);
    if (model.rfind("LODX", 0) == 0) // a G610, on drivers from before it had that name
        return GPUTarget::VALHALL;
    if (model.size() < 3 || std::isdigit(static_cast<unsigned char>(model[1])) == 0)
        return GPUTarget::UNKNOWN;
    if (model[0] == 'T')
        return GPUTarget::MIDGARD;
    constexpr std::array bifrost{31L, 51L, 52L, 71L, 72L, 76L};
    const long number = std::strtol(&model[1], nullptr, 10);
    return std::count(bifrost.begin(), bifrost.end(), number) > 0 ? GPUTarget::BIFROST : GPUTarget::VALHALL;
}
} // namespace clfold
