#include "src/plan/Tuning.h"

#include "src/core/Require.h"

#include <algorithm>

namespace clfold::detail
{
namespace
{
// Measured on an H200. The figures are shares of the memory limit, with this value and with the other one named.
Tuning desktop_gpu()
{
    Tuning tuning{};
    tuning.quick_math = tuning.compiler_schedules = tuning.banked_tables = tuning.copies_full_rounds = true;
    tuning.unroll_divisor = 1;
    tuning.steers_cache = true; // an instance norm of 256 x 256: 0.78; without, 0.71
    tuning.sector_bytes = 32;   // F16 softmax of 197: 0.83; with 0, 0.75
    tuning.row_neighbours = 8;  // 128 bytes
    tuning.round_elements = tuning.round_bytes = tuning.reread_bytes = tuning.most_accumulator_bytes =
        4096;                                          // no bounds
    tuning.chunk_elements = 16;                        // as far as the registers go
    tuning.spread_elements = tuning.spread_pairs = 32; // likewise
    tuning.accumulator_bytes = 128;                    // likewise
    tuning.least_sweep_lanes = 8;                      // 16 bytes of halves
    tuning.least_row_vectors = 1;                      // short rows go through tiles
    tuning.group_size = 256;                           // the most that NVIDIA's driver reports for a kernel
    tuning.small_group_size = 128;                     // layer norm of 768: 0.88; with 256, 0.79
    tuning.largest_team = 256;                         // on average 64 is 15% slower
    tuning.unroll = 4;                // rows of 64: 0.90; with 8, 0.72. Columns of bytes: 0.85; with 2, 0.76
    tuning.held_steps = 8;            // on average 4 is 5% slower. Layer norm of 768: 0.88; with 16, 0.79
    tuning.most_held_steps = 16;      // with 32, rows of 80 KB fall from 0.66 to 0.48
    tuning.lone_held_steps = 32;      // rows of 128 KB: 0.78; with 16, 0.71
    tuning.parameter_steps = 4;       // layer norm of 100,000: 0.56; with 1, 0.45
    tuning.row_steps = 16;            // rows of bytes: 0.97; with 8, 0.87
    tuning.map_steps = 4;             // on average 16 is 3% slower
    tuning.items_per_core = 4096;     // 350 rows of bytes: 0.88; with 1024, 0.79
    tuning.groups_per_core = 32;      // on average 8 is 5% slower
    tuning.layer_groups_per_core = 8; // on average 2 is 20% slower
    tuning.part_steps = 8;            // one long row: 0.90; with 64, 0.85
    tuning.idle_part_steps = 4;       // the channels' means of a 720p frame: 7.3 us; with 8, 8.3
    tuning.merge_steps = 16;
    tuning.reduction_group_elements = 32 << 10; // a group takes about a launch's time for them
    tuning.layer_group_elements = 40 << 10;     // a softmax of 32,000 takes 8.8 us whole, and of 50,257 13.5; split, 11
    tuning.split_bytes = 512 << 10;             // 600 KB take 15 us split, and 18.5 whole
    tuning.short_row_bytes = 128;               // rows of 48 bytes reach 0.59 with no tile
    tuning.short_unaligned_row_bytes = 256;     // 196 bytes: 0.87 in tiles, 0.77 as rows; 394 bytes: 0.63 and 0.77
    tuning.narrow_line_bytes = 128;             // softmax columns of 160 bytes: 0.84; with 256, 0.72
    tuning.narrow_line = 56;          // columns of 72 bytes: 0.82, and 0.63 in tiles; of 35 bytes, 0.61 and 0.76
    tuning.strip_bytes = 64;          // softmax columns: 0.60; with 128, 0.58
    tuning.tile_bytes = 16 << 10;     // on average 8 KiB is 7% slower, and 24 KiB 5%
    tuning.least_tile_bytes = 4096;   // rows of 101 with long gaps between them are 10 times as slow in tiles
    tuning.least_tile_run = 16;       // runs of 5: 0.83 in a narrow sweep, 0.65 in tiles
    tuning.sweep_steps = 32;          // runs of 32: 0.92 in a narrow sweep, 0.77 in tiles
    tuning.window_bytes = 320;        // a maximum of 13 x 13: 0.17; with 256, 0.12
    tuning.window_flight_bytes = 64;  // a mean of 3 x 3: 0.77; with 16, 0.60
    tuning.window_rounds = 2;         // a mean of 2 x 2 in NCHW: 0.87; with 8, 0.82
    tuning.largest_vector_bytes = 32; // a layer norm of bytes: 0.39; with 16, 0.28
    tuning.scan_elements = 16;        // long rows: 0.81; with 8, 0.70
    tuning.scan_team = 256;           // a whole group
    tuning.scan_line_bytes = 128;     // a line of the cache
    tuning.split_run = 16 << 10;      // its rounds then take a launch's time
    tuning.scan_groups_per_core = 2;
    tuning.select_elements = 32; // top-40 of halves: 0.77; with 16, 0.67
    tuning.search_elements = 16;
    tuning.shortlist_rounds = 4;  // 8 is no different
    tuning.insertion_bytes = 768; // as far as the registers go
    tuning.insertion_length = 2048;
    tuning.insertion_outputs = 64;
    return tuning;
}

// From Arm's guides, TensorFlow Lite's choices and Mesa's compiler (scripts/mali-figures); none was timed on a Mali.
// A work-item has 64 registers, and above 32 a core runs half as many of them.
Tuning mobile_gpu()
{
    Tuning tuning{};
    tuning.slow_arithmetic = true;
    tuning.short_offsets = true;  // an address takes 12 instructions in 64 bits, and 5 in 32
    tuning.group_size = 128;      // for work that has only a group for each core
    tuning.small_group_size = 64; // barriers are dear: TensorFlow Lite stops at 64
    tuning.largest_team = 128;
    tuning.items_per_core = 512;
    tuning.row_steps = tuning.map_steps = tuning.sweep_steps = 16;
    tuning.row_neighbours = 1; // a team costs barriers
    tuning.unroll = 2;         // with 4, a row takes more than 32 registers
    tuning.unroll_divisor = 2; // a minimum of F32 columns takes 28 registers with one step, and 37 with two
    tuning.held_steps = tuning.most_held_steps = tuning.lone_held_steps = 4;
    tuning.round_elements = 32; // a softmax takes 30 instructions for each
    tuning.chunk_elements = 1;  // a vector: a longer chunk needs a second copy of the code for short rounds
    tuning.spread_elements = 8;
    tuning.spread_pairs = 4;
    tuning.parameter_steps = 1;
    tuning.largest_vector_bytes = 16;
    tuning.round_bytes = 64;
    tuning.reread_bytes = 32;
    tuning.masked_lanes = 4;       // 8 spill
    tuning.accumulator_bytes = 32; // a mean of F16 columns takes 28 registers with 4 lanes, and 40 with 8
    tuning.least_sweep_lanes = 4;
    tuning.most_accumulator_bytes = 96;
    tuning.least_row_vectors = 4;
    tuning.groups_per_core = 8;
    tuning.layer_groups_per_core = 2;
    tuning.part_steps = tuning.idle_part_steps = tuning.merge_steps = 16;
    tuning.split_bytes = 1 << 20;
    // Users of a G610 report 40 us for a launch and 25 GB/s for the memory, of which each of its 4 cores has a share.
    tuning.launch_bytes = 250'000;
    tuning.every_core_bytes = 256 << 10;
    tuning.short_row_bytes = tuning.short_unaligned_row_bytes = 16;
    tuning.narrow_line_bytes = tuning.narrow_line = 16;
    tuning.strip_bytes = 64; // a line of the cache
    tuning.window_bytes = 96;
    tuning.window_flight_bytes = 16;
    tuning.window_rounds = 4;
    tuning.scan_elements = 8;
    tuning.scan_team = 4;
    tuning.scan_line_bytes = 64;
    tuning.split_run = 80 << 10; // as a sum of floats is
    tuning.scan_groups_per_core = 1;
    tuning.select_elements = 8;
    tuning.search_elements = 4;
    tuning.shortlist_rounds = 16;
    tuning.insertion_bytes = 64;
    tuning.insertion_length = 2048;
    tuning.insertion_outputs = 64;
    return tuning;
}

// A core runs a group's work-items one after another, so teams only add work. Measured on PoCL.
Tuning cpu()
{
    Tuning tuning{};
    tuning.plain_loops = tuning.compiler_schedules = true;
    tuning.least_group_elements = 4096;
    tuning.unroll_divisor = 1;
    tuning.group_size = 16; // of a merge
    tuning.largest_team = 1;
    tuning.unroll = 4;                               // on average 1 is 37% slower
    tuning.held_steps = tuning.most_held_steps = 16; // F16 softmax is 25% quicker than with 4
    tuning.map_steps = 64;                           // 4 halves the speed of a bias add
    tuning.groups_per_core = 4;
    tuning.layer_groups_per_core = 2; // one long softmax is 40% slower whole
    tuning.merge_steps = 64;
    tuning.part_steps = tuning.idle_part_steps = 512; // merging is dear: with 16, short columns take five times as long
    tuning.split_bytes = 256 << 10;                   // 128 KB take 6 us whole, and 10 split
    tuning.strip_bytes = 256;                         // single softmax columns take seven times as long
    tuning.table_bytes = 16 << 10;                    // on average 2 KiB is 17% slower
    tuning.cached_bytes = 128 << 10;                  // 8% quicker than no bound
    tuning.short_line = 32;                           // lines of 3 are 14 times as quick; lines of 64 gain nothing
    tuning.window_bytes = 1024;
    tuning.window_flight_bytes = 16;
    tuning.window_rounds = 64;
    tuning.largest_vector_bytes = 4096; // no bound
    tuning.scan_elements = 16;
    tuning.scan_team = 1;
    tuning.scan_line_bytes = 64;
    tuning.split_run = 64 << 10;
    tuning.scan_groups_per_core = 1;
    tuning.select_elements = 16;
    tuning.search_elements = 4;
    tuning.shortlist_rounds = 1;
    tuning.insertion_bytes = 128;
    tuning.insertion_length = 4096;
    tuning.insertion_outputs = 1;
    return tuning;
}
} // namespace

std::vector<Knob> knobs()
{
    return {{"group_size", &Tuning::group_size, {16, 32, 64, 128, 256, 512}},
            {"small_group_size", &Tuning::small_group_size, {32, 64, 128, 256}},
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
    Tuning tuning = kind == DeviceKind::DESKTOP_GPU  ? desktop_gpu()
                    : kind == DeviceKind::MOBILE_GPU ? mobile_gpu()
                                                     : cpu();
    for (const auto &choice : choices)
    {
        const std::vector<Knob> all = knobs();
        const auto knob = std::find_if(all.begin(), all.end(), [&](const Knob &k) { return k.name == choice.first; });
        require(knob != all.end(), "unknown choice '", choice.first, "'; the choices are ",
                listed(all, [](const Knob &k) { return k.name; }));
        require(std::count(knob->values.begin(), knob->values.end(), choice.second) > 0, choice.first, " is ",
                choice.second, ", not one of ", listed(knob->values));
        tuning.*knob->member = choice.second;
        if (knob->member == &Tuning::split_bytes) // a threshold that was timed beats an estimate
            tuning.launch_bytes = tuning.reduction_group_elements = tuning.layer_group_elements = 0;
    }
    return tuning;
}
} // namespace clfold::detail
