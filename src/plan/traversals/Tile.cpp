#include "src/plan/traversals/Tile.h"

#include <numeric>

namespace clfold::detail
{
namespace
{
/** Fewer elements than this do not pay for finding their place in a tile. */
constexpr uint64_t least_share = 4;
/** A share of this many is worth a member of its own. */
constexpr uint64_t long_share = 32;
/** Bytes come from a tile eight at a time. */
constexpr uint64_t long_chunk = 8;
/** Local memory has this many banks, of 4 bytes each. */
constexpr uint64_t banks = 32;

void choose_block(const Layout &layout, Tile &tile)
{
    const Tuning &tuning = layout.tuning;
    const uint64_t largest = layout.largest_group;
    const uint64_t warp = layout.device.warp;
    const uint64_t result_bytes = layout.pass == Pass::Gather ? 0 : element_bytes(layout.job, OUTPUT);
    const uint64_t extent =
        tuning.tile_bytes / std::max(layout.element_bytes, result_bytes) * largest / tuning.group_size;
    const auto block_of = [&](uint64_t outputs) {
        return largest_block(layout.problem, std::max<uint64_t>(extent, 1), outputs);
    };
    // Smaller tiles for a small tensor, so that every core gets some.
    tile.block = block_of(std::max(divide_up(layout.outputs, layout.device.cores), std::min(layout.pitch, largest)));
    // Fewer work-items do more for the price of finding their place, but hide less latency.
    const bool much_to_unpack = layout.element_bytes < 4 && tile.block.elements > least_share;
    tile.group = std::min(much_to_unpack ? tuning.small_group_size : largest, largest);
    if (tile.block.elements < layout.count) // a work-item keeps one output through the steps
    {
        tile.block = block_of(largest);
        tile.group = tile.block.outputs > tile.group ? largest : tile.group;
    }
    else if (tile.block.outputs >= 2 * warp) // or takes whole rounds of them, with no team
    {
        tile.group = std::min(tile.group, tile.block.outputs / warp * warp);
        const Block fewer = block_of(tile.block.outputs / tile.group * tile.group);
        tile.block = fewer.elements == layout.count ? fewer : tile.block;
    }
    else
    {
        const uint64_t members = tile.block.outputs * divide_up(layout.count, long_share);
        tile.group = std::min(tile.group, std::max(2 * warp, round_up(members, warp)));
    }
}

/** Along which a work-item walks through a tile. */
const Axis &share_axis(const Layout &layout, const Tile &tile)
{
    return layout.problem.reduced[tile.crosswise ? 1 : 0];
}

access_t access_of(const Layout &layout, const Tile &tile, size_t operand)
{
    if (!layout.touches(operand))
        return UNTOUCHED;
    if (!is_written(operand) && operand != INPUT && share_axis(layout, tile).stride[operand] == 0)
        return SHARED;
    return operand == OUTPUT && layout.pass != Pass::Gather && tile.block.dense_output ? ALIGNED : SCATTERED;
}

/** Results that are copied out need a tile of their own, unless the output lies just as the input does. */
bool has_results_tile(const Layout &layout, const Tile &tile)
{
    bool alike = element_bytes(layout.job, OUTPUT) == layout.element_bytes;
    for (const Axes *axes : {&layout.problem.kept, &layout.problem.reduced})
        for (const Axis &axis : *axes)
            alike = alike && axis.stride[OUTPUT] == axis.stride[INPUT];
    return access_of(layout, tile, OUTPUT) == ALIGNED && !alike;
}

/** Whether neighbouring work-items, which go to the outputs of one line and then to the next, meet in few banks. */
bool needs_skew(const Layout &layout, const Tile &tile)
{
    const uint64_t line = layout.line.length;
    const uint64_t apart = tile.block.outputs > line ? layout.problem.kept[line > 1 ? 1 : 0].stride[INPUT] : 1;
    return std::gcd(apart * layout.element_bytes, 4 * banks) > 2 * std::max<uint64_t>(line * layout.element_bytes, 4);
}

/** In elements: to start past a boundary, to be skewed by up to a sixteenth, and to be read in whole words. */
uint64_t room_for(const Tile &tile)
{
    return round_up(tile.block.extent + tile.block.extent / 16 + 4 * vector_bytes, vector_bytes);
}

void set_shares(Switches &switches, const Layout &layout, const Tile &tile)
{
    const uint64_t run = layout.run.length;
    const uint64_t elements = tile.block.elements;
    switches.CROSSWISE = tile.crosswise;
    switches.DEEP = elements > run && !tile.crosswise;
    switches.RUN_TEAM = switches.DEEP ? divide_up(tile.team, elements / run) : 1;
    const Axis &along = share_axis(layout, tile);
    switches.DENSE_SHARES = along.stride[INPUT] == 1 && (!switches.RESULTS_TILE || along.stride[OUTPUT] == 1);
    switches.WHOLE_RUNS = !tile.crosswise && tile.team * run <= elements;
    // A last chunk of unknown length wastes half of itself, so short shares get short ones.
    const bool is_long = elements / tile.team / (tile.crosswise ? run : 1) >= long_share;
    switches.CHUNK = layout.element_bytes == 1 || switches.WHOLE_RUNS || is_long ? long_chunk : long_chunk / 2;
    switches.TAIL = switches.WHOLE_RUNS ? run % switches.CHUNK : 0;
    if (switches.WHOLE_RUNS && run <= long_chunk) // with no loop, the compiler knows that the state starts clear
        switches.CHUNK = switches.TAIL = run;
}
} // namespace

Tile shape_tile(const Layout &layout)
{
    Tile tile;
    choose_block(layout, tile);
    const Block &block = tile.block;
    const uint64_t run = layout.run.length;
    const uint64_t runs = block.elements / run;
    // Up to twice as quick for runs of 2 and 3, and slower from 5 on.
    tile.crosswise =
        run < least_share && runs >= long_chunk && runs <= layout.problem.reduced[1].length && !finds_index(layout.job);
    // A team shares out whole runs if the tile has several, else chunks. If it has members to spare, they share a run.
    const uint64_t each = tile.crosswise ? long_chunk * run : runs > 1 ? std::max(run, least_share) : least_share;
    tile.team = layout.bounded_team(block.elements / each, tile.group, block.outputs);
    if (runs > 1 && !tile.crosswise)
        tile.team *=
            power_of_two_below(layout.bounded_team(block.elements / long_share, tile.group, block.outputs) / runs);
    return tile;
}

bool tile_pays(const Layout &layout, const Tile &tile, bool small_slabs)
{
    const Block &block = tile.block;
    const bool full = block.extent * layout.element_bytes >= layout.tuning.least_tile_bytes;
    // Work-items that store their own results must be side by side for it.
    if (layout.pass != Pass::Gather && !block.dense_output &&
        (layout.line.stride[OUTPUT] != 1 || layout.line.length < most_lanes))
        return false;
    if (block.elements == layout.count)
    {
        const bool has_scraps = layout.runs() > 1 && layout.run.length < least_share && !tile.crosswise;
        if (has_scraps && layout.pass == Pass::Gather && layout.element_bytes > 1 && layout.count < 2 * long_chunk)
            return false;
        const bool spreads_well = layout.line.length >= most_lanes && layout.line.length <= layout.pitch;
        return block.elements >= (spreads_well ? least_share : 2) && (full || (small_slabs && block.outputs > 1));
    }
    // For bytes each run counts on its own, as a chunk stays in one. A fused layer works twice as long on each.
    const bool by_runs = layout.element_bytes == 1 && !tile.crosswise;
    const uint64_t at_once = by_runs ? std::min(block.elements, layout.run.length) : block.elements;
    return full && at_once * (layout.pass == Pass::Both ? 2 : 1) >= layout.tuning.least_tile_run;
}

Launch launch_tile(const Layout &layout, const Tile &tile)
{
    const Block &block = tile.block;
    const uint64_t outputs_until_wrap = longest_prefix(layout.problem.kept, block.outputs).span;
    const uint64_t elements_until_wrap = longest_prefix(layout.problem.reduced, block.elements).span;
    const uint64_t groups_until_wrap = divide_up(outputs_until_wrap, block.outputs);
    const uint64_t steps_until_wrap = divide_up(elements_until_wrap, block.elements);
    Launch launch =
        start_launch(layout, "tile", layout.count / elements_until_wrap * steps_until_wrap, layout.problem.kept);
    const bool results_tile = has_results_tile(layout, tile);
    const uint64_t table_start =
        room_for(tile) * (layout.element_bytes + (results_tile ? element_bytes(layout.job, OUTPUT) : 0));
    launch.set_own(tile_t{launch.divisor(block.outputs), launch.divisor(groups_until_wrap),
                          launch.divisor(steps_until_wrap), outputs_until_wrap, elements_until_wrap, block.elements,
                          block.extent, room_for(tile), tile.team});
    launch.groups = layout.outputs / outputs_until_wrap * groups_until_wrap;
    launch.group_size = tile.group;
    launch.group_outputs = block.outputs;
    launch.parts_adjoin = layout.runs() == 1;

    Switches &switches = launch.switches;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        switches.ACCESS[operand] = access_of(layout, tile, operand);
    switches.WIDTH = layout.full_width;
    switches.KEEPS_OUTPUT = tile.team > 1 || block.elements < layout.count;
    switches.RESULTS_TILE = results_tile;
    switches.SKEWED = needs_skew(layout, tile);
    switches.COPY_SPAN = std::gcd(tile.group, banks);
    set_shares(switches, layout, tile);
    const bool merges = switches.GATHERS && switches.KEEPS_OUTPUT;
    launch.local_bytes = table_start + (merges ? tile.team * block.outputs * layout.entry_bytes : 0);
    // One round copies a tile in, with twice the usual loads in flight if the group is too small for that.
    constexpr uint64_t usual_loads = 4;
    set_rounds(launch, layout, 1,
               block.extent / layout.full_width > usual_loads * tile.group ? 2 * usual_loads : usual_loads);
    launch.note("outputs", block.outputs);
    launch.note("elements", block.elements);
    launch.note("team", tile.team);
    launch.note("chunk", switches.CHUNK);
    launch.note_if(tile.crosswise, "crosswise");
    return launch;
}
} // namespace clfold::detail
