#include "arm_compute/core/DeviceProfile.h"

#include "src/core/Files.h"
#include "src/core/Json.h"

namespace clfold
{
namespace
{
using namespace detail;

constexpr int format_version = 1;
constexpr uint64_t kib = 1024;
constexpr uint64_t gib = kib * kib * kib;
constexpr std::array<const char *, 3> kind_names{"cpu", "mobile-gpu", "desktop-gpu"};

std::vector<DeviceProfile> built_in_profiles()
{
    // docs/deployment.md says which of these values are published and which assumed.
    return {{"desktop-gpu", DeviceKind::DESKTOP_GPU, 132, 32, 1024, 48 * kib, 35 * gib, true, false, 0, true},
            {"mali-t860", DeviceKind::MOBILE_GPU, 4, 1, 256, 32 * kib, 494 * kib * kib, true, false},
            {"mali-g52", DeviceKind::MOBILE_GPU, 2, 8, 384, 32 * kib, 2 * gib, false, false},
            {"mali-g52-arm", DeviceKind::MOBILE_GPU, 2, 8, 384, 32 * kib, 2 * gib, false, true},
            {"mali-g610", DeviceKind::MOBILE_GPU, 4, 16, 1024, 32 * kib, 4 * gib, false, false},
            {"mali-g610-arm", DeviceKind::MOBILE_GPU, 4, 16, 1024, 32 * kib, 4 * gib, false, true, 0, true},
            {"cpu", DeviceKind::CPU, 4, 1, 1024, 256 * kib, 4 * gib, true, false, 0, true}};
}

DeviceProfile parse(const Json &file)
{
    check_version(file, format_version);
    const auto kind = member_as<std::string>(file, "kind");
    const auto *const found = std::find(kind_names.begin(), kind_names.end(), kind);
    require(found != kind_names.end(), "kind is '", kind, "', not one of ", detail::listed(kind_names));
    constexpr uint64_t most_items = 65536;
    return {member_as<std::string>(file, "name"),
            static_cast<DeviceKind>(found - kind_names.begin()),
            static_cast<uint32_t>(count_in(file, "cores", 1, most_items)),
            static_cast<uint32_t>(count_in(file, "warp", 1, most_items)),
            static_cast<uint32_t>(count_in(file, "max_group_size", 1, most_items)),
            count_in(file, "local_memory_bytes", kib, UINT64_MAX),
            count_in(file, "max_buffer_bytes", 1, UINT64_MAX),
            member_as<bool>(file, "fp64"),
            member_as<bool>(file, "sub_groups"),
            file.contains("max_loop_turns") ? count_in(file, "max_loop_turns", 1, UINT64_MAX) : 0,
            file.contains("device_fences") && member_as<bool>(file, "device_fences")};
}
} // namespace

DeviceProfile DeviceProfile::load(const std::string &name_or_path)
{
    const std::vector<DeviceProfile> profiles = built_in_profiles();
    for (const DeviceProfile &profile : profiles)
        if (profile.name == name_or_path)
            return profile;

    require(access(name_or_path.c_str(), F_OK) == 0, "the device profile '", name_or_path,
            "' is neither a file nor one of ",
            detail::listed(profiles, [](const DeviceProfile &profile) { return profile.name; }));
    std::ifstream file = open_file(name_or_path);
    return in_context([&] { return parse(parse_json(file)); }, "cannot read the device profile ", name_or_path);
}

std::string DeviceProfile::to_json() const
{
    nlohmann::ordered_json file{{"version", format_version},
                                {"name", name},
                                {"kind", kind_names.at(static_cast<size_t>(kind))},
                                {"cores", cores},
                                {"warp", warp},
                                {"max_group_size", max_group_size},
                                {"local_memory_bytes", local_memory_bytes},
                                {"max_buffer_bytes", max_buffer_bytes},
                                {"fp64", fp64},
                                {"sub_groups", sub_groups},
                                {"device_fences", device_fences}};
    if (max_loop_turns > 0)
        file["max_loop_turns"] = max_loop_turns;
    return file.dump(2);
}

DeviceProfile DeviceProfile::within(const DeviceProfile &device) const
{
    DeviceProfile both = *this;
    both.max_group_size = std::min(max_group_size, device.max_group_size);
    both.local_memory_bytes = std::min(local_memory_bytes, device.local_memory_bytes);
    both.max_buffer_bytes = std::min(max_buffer_bytes, device.max_buffer_bytes);
    both.fp64 = fp64 && device.fp64;
    both.sub_groups = sub_groups && device.sub_groups;
    both.device_fences = device_fences && device.device_fences;
    both.max_loop_turns = device.max_loop_turns > 0 ? device.max_loop_turns : max_loop_turns;
    return both;
}
} // namespace clfold
