#pragma once

#include "arm_compute/core/DeviceProfile.h"

#include <map>
#include <string_view>
#include <vector>

namespace clfold::detail
{
/** The planner's thresholds for one kind of device. docs/kernels.md explains the terms. */
struct Tuning
{
    // What the device is like
    /** Whether a group should be one work-item that runs plain loops. */
    bool plain_loops;
    /** Whether fma() and exp2() are single instructions. */
    bool quick_math;
    /** Whether a softmax with a mask, or of bytes, is bound by its arithmetic even if it is read twice. */
    bool slow_arithmetic;
    /** Whether 64-bit arithmetic is so dear that byte offsets are better found in 32 bits. */
    bool short_offsets;
    /** Whether the compiler moves loads up, and works values out again, as the registers allow. */
    bool compiler_schedules;
    /** Whether local memory has banks, over which a table's entries should be spread. */
    bool banked_tables;
    /** Whether a second copy of a sweep's code, for rounds that lack no step, is worth its size. */
    bool copies_full_rounds;
    /** Whether a load or a store can ask the cache not to keep its bytes. */
    bool steers_cache;
    /** If not 0, a store that fills only a part of so many aligned bytes costs more than one that fills them. */
    uint64_t sector_bytes;

    // Groups and teams
    uint64_t group_size;
    /** For work that often stops to merge. A layer's group grows from this to hold its team. */
    uint64_t small_group_size;
    uint64_t largest_team;
    /** Work-items that keep a core busy. With fewer, teams grow. */
    uint64_t items_per_core;
    /** Steps that a member should have in a row, to pay for merging its team. */
    uint64_t row_steps;
    /** Steps that a work-item should have if it only maps, to pay for finding its place. */
    uint64_t map_steps;
    /** Steps that a member should have in a narrow or shifted sweep, to pay for merging every lane. */
    uint64_t sweep_steps;
    /** Members that even a short row gets, so that they load a line of the cache together. A layer gets half. */
    uint64_t row_neighbours;

    // What a work-item holds
    /** Steps in a round of a reduction or a map. */
    uint64_t unroll;
    /** A sweep, a map or a merge has a step for every so many of those, as it holds more besides. */
    uint64_t unroll_divisor;
    /** Steps in a round of a fused layer, or of a sweep whose accumulators are large and so dear to update. */
    uint64_t held_steps;
    /** The longest round that a fused row takes, if that spares it a second read. */
    uint64_t most_held_steps;
    /** A longer one still, for rows that fill it. Its registers leave a core room for only one group. */
    uint64_t lone_held_steps;
    /** The most elements in a round, each of which has its own copy of the code. Fewer with a partner. */
    uint64_t round_elements;
    /** The most bytes of the input and its partner in a round; and in one of a layer that is read twice. */
    uint64_t round_bytes;
    uint64_t reread_bytes;
    /** The most elements where each is loaded on its own, into a register; and the most with a partner. */
    uint64_t spread_elements;
    uint64_t spread_pairs;
    /** Elements in a row's chunk, if the operation rescales or re-centres for each. Half as many with a residual. */
    uint64_t chunk_elements;
    /** Steps whose scale and bias are loaded together in a row that is read twice. */
    uint64_t parameter_steps;
    /** The most that a vector of a mask, a scale or a bias may take. */
    uint64_t largest_vector_bytes;
    /** If not 0, the lanes of a softmax with a mask, which needs four registers for each. */
    uint64_t masked_lanes;
    /** What the accumulators of a sweep's lanes should take, unless that leaves it too few lanes; and what they may. */
    uint64_t accumulator_bytes;
    uint64_t least_sweep_lanes;
    uint64_t most_accumulator_bytes;
    /** An unaligned row takes narrower vectors until it has this many, lest its edges be most of its work. */
    uint64_t least_row_vectors;

    // Splits
    /** Groups that let the cores finish together. With fewer, outputs are split. */
    uint64_t groups_per_core;
    /** The same for a layer, which a split costs more. */
    uint64_t layer_groups_per_core;
    /** The fewest steps that a split leaves a work-item. */
    uint64_t part_steps;
    /** The fewest while that leaves cores idle. */
    uint64_t idle_part_steps;
    /** The partial results that a work-item takes in at one level of a merge within a gather. */
    uint64_t merge_steps;
    /** If not 0, a reduction or a layer is split only if each group would else have this much, whatever their number.
     */
    uint64_t reduction_group_elements;
    uint64_t layer_group_elements;
    /** From this size on, an input is split rather than leave cores idle. */
    uint64_t split_bytes;
    /** If not 0, what one core moves while a launch starts. Plans are then compared by their cost, and a smaller
     * input may be split too. */
    uint64_t launch_bytes;
    /** If not 0, groups take fewer outputs rather than leave cores idle: from this size on, in narrower vectors too. */
    uint64_t every_core_bytes;

    // The choice of a traversal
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

    // Plain loops
    /** For their accumulators. */
    uint64_t table_bytes;
    /** The most input that a layer gathers before it rewrites it. */
    uint64_t cached_bytes;
    /** Lines of up to this many elements are taken several at once. */
    uint64_t short_line;
    /** The fewest elements that pay for starting a group. */
    uint64_t least_group_elements;

    // Pooling
    /** What a work-item holds: a round's taps, and the outputs that are open. */
    uint64_t window_bytes;
    /** What it should have in flight that its neighbours do not load too. */
    uint64_t window_flight_bytes;
    /** The rounds that it should have for each open output, to pay for finding its place and for the first lines. */
    uint64_t window_rounds;

    // Scans and selections
    /** Elements that a work-item of a scan has in a round. */
    uint64_t scan_elements;
    /** The team of a long row, even if the device is full without. */
    uint64_t scan_team;
    /** What a group takes of each line, where columns are scanned. */
    uint64_t scan_line_bytes;
    /** The elements that a group must have for a scan or a selection to be split. */
    uint64_t split_run;
    /** With fewer groups than these, a scan is split. */
    uint64_t scan_groups_per_core;
    /** Elements in a round of a shortlist or an insertion, up to 32; and of a search. */
    uint64_t select_elements;
    uint64_t search_elements;
    /** Rounds that a shortlist should have, where there are many outputs. */
    uint64_t shortlist_rounds;
    /** An insertion holds this much, with a sample's weights. It takes dense runs up to this long, and needs this many
     *  runs, or parts of strided ones, for each core. */
    uint64_t insertion_bytes;
    uint64_t insertion_length;
    uint64_t insertion_outputs;

    uint64_t short_unroll() const { return unroll / unroll_divisor; }
};

constexpr uint64_t most_lanes = 16;
/** A map that merges has this many bytes of its own for each of the partial results' that it reads. */
constexpr uint64_t merge_outweighed = 16;
/** The size of a compensated sum. Larger accumulators are dear to hold and to update. */
constexpr uint64_t small_entry_bytes = 8;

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
