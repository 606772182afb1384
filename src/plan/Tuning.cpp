#include "src/plan/Tuning.h"

namespace clfold::detail
{
namespace
{
Tuning desktop_gpu()
{
    Tuning tuning{};
    tuning.group_size = 256;
    tuning.largest_team = 256;
    tuning.row_steps = 4;
    tuning.items_per_core = 4096;
    tuning.groups_per_core = 32;
    tuning.part_steps = 8;
    tuning.split_bytes = 256 << 10;
    tuning.short_row_bytes = 32;
    tuning.short_unaligned_row_bytes = 512;
    tuning.narrow_line_bytes = 128;
    tuning.tile_bytes = 16 << 10;
    return tuning;
}

// From Arm's guides and TensorFlow Lite's choices; none of it was timed on a Mali.
Tuning mobile_gpu()
{
    Tuning tuning{};
    tuning.group_size = 64; // barriers are dear: TensorFlow Lite stops at 64
    tuning.largest_team = 64;
    tuning.row_steps = 16;
    tuning.items_per_core = 512;
    tuning.groups_per_core = 8;
    tuning.part_steps = 16;
    tuning.split_bytes = 1 << 20; // a G610 streams 1 MB in the time of a launch
    tuning.short_row_bytes = 16;
    tuning.short_unaligned_row_bytes = 16;
    tuning.narrow_line_bytes = 16;
    tuning.loads_unaligned = true;
    return tuning;
}

// A core runs a group's work-items one after another, so teams only add work.
Tuning cpu()
{
    Tuning tuning = mobile_gpu();
    tuning.group_size = 16;
    tuning.largest_team = 1;
    tuning.items_per_core = 16;
    tuning.groups_per_core = 4;
    tuning.split_bytes = 256 << 10;
    return tuning;
}
} // namespace

Tuning tuning_for(DeviceKind kind)
{
    return kind == DeviceKind::DESKTOP_GPU ? desktop_gpu() : kind == DeviceKind::MOBILE_GPU ? mobile_gpu() : cpu();
}
} // namespace clfold::detail
