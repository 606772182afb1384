#pragma once

#include "arm_compute/core/DeviceProfile.h"

namespace clfold::detail
{
/** The planner's thresholds for one kind of device. A step is one load by one work-item. */
struct Tuning
{
    uint64_t group_size;
    uint64_t largest_team;
    /** Steps that a work-item should have in a row, to pay for merging its team. */
    uint64_t row_steps;
    /** Work-items that keep a core busy. With fewer, teams grow. */
    uint64_t items_per_core;
    /** Groups that let the cores finish together. With fewer, outputs are split. */
    uint64_t groups_per_core;
    /** The fewest steps that a split leaves a work-item. */
    uint64_t part_steps;
    /** An input smaller than this is read sooner than a second launch starts. */
    uint64_t split_bytes;
    /** Rows shorter than these lose too much to masked lanes or to scattered loads. */
    uint64_t short_row_bytes;
    uint64_t short_unaligned_row_bytes;
    /** Lines shorter than this are too narrow for plain columns. */
    uint64_t narrow_line_bytes;
    /** The most that a group stages in local memory; 0 where that memory is no faster than the rest. */
    uint64_t tile_bytes;
    /** Whether the hardware loads an unaligned vector as quickly as an aligned one. */
    bool loads_unaligned;
};

/** Loads that a work-item has in flight. */
constexpr uint64_t unroll = 4;
constexpr uint64_t vector_bytes = 16;

Tuning tuning_for(DeviceKind kind);
} // namespace clfold::detail
