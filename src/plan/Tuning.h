#pragma once

#include "arm_compute/core/DeviceProfile.h"

#include <map>
#include <string_view>
#include <vector>

namespace clfold::detail
{
/** The planner's thresholds for one kind of device. A step is one load by one work-item. */
struct Tuning
{
    uint64_t group_size;
    /** Sweeps and fused layers stop to merge more often. A layer's group grows to hold its team. */
    uint64_t sweep_group_size;
    uint64_t layer_group_size;
    uint64_t largest_team;
    uint64_t vector_bytes;
    /** Steps that a work-item has in flight in a reduction; and in a fused layer, where they stay in registers. */
    uint64_t unroll;
    uint64_t held_steps;
    /** The most that it holds, if that spares a second read. */
    uint64_t most_held_steps;
    /** Steps that a work-item should have in a row, to pay for merging its team. */
    uint64_t row_steps;
    /** And when it only maps, to pay for finding its place. */
    uint64_t map_steps;
    /** Work-items that keep a core busy. With fewer, teams grow. */
    uint64_t items_per_core;
    /** Groups that let the cores finish together. With fewer, outputs are split. */
    uint64_t groups_per_core;
    uint64_t sweep_groups_per_core;
    /** The same for a layer, which a split costs more. */
    uint64_t layer_groups_per_core;
    /** The fewest steps that a split leaves a work-item. */
    uint64_t part_steps;
    /** An input smaller than this is read sooner than a second launch starts. */
    uint64_t split_bytes;
    /** Rows shorter than these lose too much to their edges or to scattered loads. */
    uint64_t short_row_bytes;
    uint64_t short_unaligned_row_bytes;
    uint64_t short_run_bytes; ///< Unaligned too, and several to an output.
    /** Lines shorter than this are too narrow for plain columns. */
    uint64_t narrow_line_bytes;
    /** The narrowest part of a line that a layer's group takes. */
    uint64_t strip_bytes;
    /** The most that a group stages in local memory; 0 where that memory is no faster than the rest. */
    uint64_t tile_bytes;
    /** Whether the hardware loads an unaligned vector as quickly as an aligned one. */
    bool loads_unaligned;
    /** If not, unaligned vectors of elements up to this size are realigned, and those of larger ones spread. */
    uint64_t realigned_element_bytes;
    uint64_t spread_width;
    uint64_t narrow_steps;
    uint64_t least_tile_bytes;
    uint64_t long_strip_bytes;
    uint64_t row_chunk;
    uint64_t least_team;
    uint64_t least_fold;
    uint64_t aligned_group_size;
};

/** What a tile is copied in. */
constexpr uint64_t tile_vector_bytes = 16;

/** A threshold that a tuner may change, and the values that it may have. Tuning files hold these names. */
struct Knob
{
    std::string_view name;
    uint64_t Tuning::*member;
    std::vector<uint64_t> values;
};

/** The likeliest to matter come first. */
std::vector<Knob> knobs();

/** Values for some of the knobs. */
using Choices = std::map<std::string, uint64_t, std::less<>>;

/** Refuses a choice that names no knob, or a value that the knob does not have. */
Tuning tuning_for(DeviceKind kind, const Choices &choices = {});
} // namespace clfold::detail
