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
    /** For work that often stops to merge. A layer's group grows from this to hold its team. */
    uint64_t small_group_size;
    uint64_t largest_team;
    /** Whether the hardware loads an unaligned vector as quickly as an aligned one. */
    bool loads_unaligned;

    /** Steps that a work-item has in flight in a reduction; and in a fused layer, where they stay in registers, or a
     * sweep with large accumulators, which cost much for each round. */
    uint64_t unroll;
    uint64_t held_steps;
    /** The most that it holds, if that spares a second read. */
    uint64_t most_held_steps;
    /** Or, in a row long enough to use them, as many as leave a core one group. */
    uint64_t lone_held_steps;
    /** Steps whose scale and bias are loaded together in a row that is read twice. */
    uint64_t parameter_steps;
    /** Steps that a work-item should have in a row, to pay for merging its team. */
    uint64_t row_steps;
    /** And when it only maps, to pay for finding its place. */
    uint64_t map_steps;

    /** Work-items that keep a core busy. With fewer, teams grow. */
    uint64_t items_per_core;
    /** Groups that let the cores finish together. With fewer, outputs are split. */
    uint64_t groups_per_core;
    /** The same for a layer, which a split costs more. */
    uint64_t layer_groups_per_core;
    /** The fewest steps that a split leaves a work-item. */
    uint64_t part_steps;
    /** An input smaller than this is read sooner than a second launch starts. */
    uint64_t split_bytes;

    /** Rows shorter than these lose too much to scattered loads, or to their edges: twice as much if an output has
     * several, or if they are only mapped. */
    uint64_t short_row_bytes;
    uint64_t short_unaligned_row_bytes;
    /** Lines with fewer bytes and fewer elements than these are too narrow for plain columns. */
    uint64_t narrow_line_bytes;
    uint64_t narrow_line;
    /** The narrowest part of a line that a layer's group takes. */
    uint64_t strip_bytes;

    /** The most that a group stages in local memory; 0 where that memory is no faster than the rest. */
    uint64_t tile_bytes;
    /** A tile with less than this, or with shorter runs, does not pay for its barriers. */
    uint64_t least_tile_bytes;
    uint64_t least_tile_run;
    /** Steps that a work-item should have in a narrow or shifted sweep, to pay for merging every lane. */
    uint64_t sweep_steps;

    /** For the accumulators of plain loops; 0 on a device that needs many work-items instead. */
    uint64_t table_bytes;
    /** The most input that a layer's loops gather before they rewrite it. */
    uint64_t cached_bytes;
    /** Loops take lines of up to this many elements several at once. */
    uint64_t short_line;
};

/** The widest single load. Wider ones halve a Mali-G610's bandwidth. */
constexpr uint64_t piece_bytes = 16;
constexpr uint64_t most_lanes = 16;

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
