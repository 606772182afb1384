#include "src/plan/Tuning.h"

#include "src/core/Require.h"

#include <algorithm>

namespace clfold::detail
{
namespace
{
Tuning desktop_gpu()
{
    Tuning tuning{};
    tuning.group_size = 256;
    tuning.sweep_group_size = 128;
    tuning.layer_group_size = 128;
    tuning.sweep_groups_per_core = 32;
    tuning.narrow_steps = 32;
    tuning.least_tile_bytes = 4096;
    tuning.long_strip_bytes = 256;
    tuning.row_chunk = 16;
    tuning.least_team = 2;
    tuning.least_fold = 16;
    tuning.aligned_group_size = 256;
    tuning.largest_team = 256;
    tuning.vector_bytes = 16;
    tuning.unroll = 4;
    tuning.held_steps = 8;
    tuning.most_held_steps = 16;
    tuning.row_steps = 16;
    tuning.map_steps = 4;
    tuning.items_per_core = 4096;
    tuning.groups_per_core = 24;
    tuning.layer_groups_per_core = 8;
    tuning.part_steps = 8;
    tuning.split_bytes = 512 << 10;
    tuning.short_row_bytes = 128;
    tuning.short_unaligned_row_bytes = 256;
    tuning.short_run_bytes = 256;
    tuning.narrow_line_bytes = 128;
    tuning.strip_bytes = 64;
    tuning.tile_bytes = 16 << 10;
    tuning.realigned_element_bytes = 2;
    tuning.spread_width = 4;
    return tuning;
}

// From Arm's guides and TensorFlow Lite's choices; none of it was timed on a Mali.
Tuning mobile_gpu()
{
    Tuning tuning{};
    tuning.group_size = 64; // barriers are dear: TensorFlow Lite stops at 64
    tuning.sweep_group_size = 64;
    tuning.layer_group_size = 64;
    tuning.sweep_groups_per_core = 8;
    tuning.long_strip_bytes = 64;
    tuning.largest_team = 64;
    tuning.vector_bytes = 16; // wider loads halve a G610's bandwidth
    tuning.unroll = 4;
    tuning.held_steps = 4;
    tuning.most_held_steps = 8; // 32 of a work-item's 64 registers
    tuning.row_steps = 16;
    tuning.map_steps = 16;
    tuning.items_per_core = 512;
    tuning.groups_per_core = 8;
    tuning.layer_groups_per_core = 2;
    tuning.part_steps = 16;
    tuning.split_bytes = 1 << 20; // a G610 streams 1 MB in the time of a launch
    tuning.short_row_bytes = 16;
    tuning.short_unaligned_row_bytes = 16;
    tuning.short_run_bytes = 16;
    tuning.narrow_line_bytes = 16;
    tuning.strip_bytes = 64; // a cache line
    tuning.loads_unaligned = true;
    tuning.spread_width = 4;
    return tuning;
}

// A core runs a group's work-items one after another, so teams only add work.
Tuning cpu()
{
    Tuning tuning = mobile_gpu();
    tuning.group_size = 16;
    tuning.largest_team = 1;
    tuning.most_held_steps = 4;
    tuning.items_per_core = 16;
    tuning.groups_per_core = 4;
    tuning.split_bytes = 256 << 10;
    return tuning;
}
} // namespace

std::vector<Knob> knobs()
{
    return {{"group_size", &Tuning::group_size, {16, 32, 64, 128, 256, 512}},
            {"row_steps", &Tuning::row_steps, {4, 8, 16, 32, 64}},
            {"held_steps", &Tuning::held_steps, {2, 4, 8, 16}},
            {"items_per_core", &Tuning::items_per_core, {16, 128, 512, 2048, 8192}},
            {"groups_per_core", &Tuning::groups_per_core, {1, 4, 8, 32, 128}},
            {"split_bytes", &Tuning::split_bytes, {32 << 10, 256 << 10, 4 << 20}},
            {"largest_team", &Tuning::largest_team, {1, 16, 64, 512}},
            {"unroll", &Tuning::unroll, {2, 4, 8}},
            {"map_steps", &Tuning::map_steps, {4, 16, 64, 1024}},
            {"tile_bytes", &Tuning::tile_bytes, {0, 8 << 10, 16 << 10, 32 << 10}},
            {"strip_bytes", &Tuning::strip_bytes, {32, 64, 128, 256}}};
}

Tuning tuning_for(DeviceKind kind, const Choices &choices)
{
    Tuning tuning = kind == DeviceKind::DESKTOP_GPU ? desktop_gpu() : kind == DeviceKind::MOBILE_GPU ? mobile_gpu() : cpu();
    for (const auto &choice : choices)
    {
        const std::vector<Knob> all = knobs();
        const auto knob = std::find_if(all.begin(), all.end(), [&](const Knob &k) { return k.name == choice.first; });
        require(knob != all.end(), "unknown choice '", choice.first, "'; the choices are ", listed(all, [](const Knob &k) { return k.name; }));
        require(std::count(knob->values.begin(), knob->values.end(), choice.second) > 0, choice.first, " is ",
                choice.second, ", not one of ", listed(knob->values));
        tuning.*knob->member = choice.second;
    }
    return tuning;
}
} // namespace clfold::detail
