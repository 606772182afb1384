#include "src/plan/traversals/Stream.h"

#include <numeric>

namespace clfold::detail
{
namespace
{
/** A longer list takes too much of a core's local memory. A sample's draw takes the square of its length. */
constexpr uint64_t longest_list = 2048;
constexpr uint64_t longest_sample_list = 256;
/** The fewest that a shortlist takes in between its sorts. */
constexpr uint64_t fresh_entries = 64;
/** One group picks the best of this many of the parts' entries as soon as a tree of launches would. */
constexpr uint64_t most_listed = 16 << 10;
/** As far as the kernels can repeat a statement. */
constexpr uint64_t most_held_ranks = 64;
/** Small groups spread more evenly over the cores. With a run of one vector, starting them would be most of the work.
 */
constexpr uint64_t insertion_group = 64;
/** A group sorts a longer list of a dense row sooner than a work-item inserts into it. */
constexpr uint64_t longest_row_list_bytes = 256;

/** A hop is about the golden ratio of the rounds, which leaves no long stretch unseen. */
order_t order_of(const Launch &launch)
{
    const uint64_t rounds = divide_up(launch.work.part_steps, launch.round_steps);
    uint64_t hop = (rounds - 1) * 618 / 1000;
    while (std::gcd(hop, rounds - 1) != 1)
        ++hop;
    return {rounds, hop};
}

/** Its parts' lists go to the workspace. */
void leave_lists(Launch &launch)
{
    launch.switches.HAS_WORKSPACE = true;
    for (const size_t operand : {OUTPUT, PARTNER, SECOND})
        launch.switches.ACCESS[operand] = UNTOUCHED;
}

class Selector
{
public:
    Selector(const Layout &layout, bool plain)
        : _layout(layout), _tuning(layout.tuning), _k(layout.job.largest_k),
          _draws(layout.job.operation == &sample_operation), _width(plain ? 1 : layout.full_width), _plain(plain),
          _room((layout.device.local_memory_bytes - drivers_own_bytes) / layout.entry_bytes),
          _largest_group(_tuning.plain_loops ? 1 : std::min(layout.largest_group, power_of_two_below(_room / 4))),
          _filling(layout.device.cores * _tuning.insertion_outputs)
    {}

    Plan plan(uint64_t workspace_limit) const
    {
        const uint64_t fits = std::min(longest_list, (_room - 2) / (_draws ? 4 : 3));
        if (_draws && _k > std::min(fits, longest_sample_list))
            return search(workspace_limit);
        if (_k > fits)
            return sorted_in_tiles(power_of_two_below(fits), workspace_limit);
        if (suits_insertion(workspace_limit))
            return insertion(workspace_limit);

        uint64_t parts = _plain ? 1 : wanted_parts();
        const bool zips = !_draws && parts * _k > 4 * most_listed;
        const uint64_t part_bytes = _layout.outputs * _k * _layout.entry_bytes * (zips ? 2 : 1);
        parts = std::min({parts, zips ? most_parts : most_listed / _k, workspace_limit / part_bytes});
        Launch first = shortlist(_k, parts > 1, divide_up(_layout.count, std::max<uint64_t>(parts, 1)));
        cut_into_parts(first, parts);
        if (first.parts == 1)
            return {{with_rounds(shortlist(_k, false, _layout.count), _k)}};
        return {{with_rounds(first, _k), zips ? zip(first.parts, _k) : best_of_lists(first.parts)},
                first.parts * part_bytes};
    }

private:
    uint64_t wanted_parts() const
    {
        if (_layout.count < _tuning.split_run)
            return 1;
        // A part sorts some times k entries, however long it is.
        const uint64_t filling = _layout.device.cores * _tuning.layer_groups_per_core / _layout.outputs;
        return std::min(std::clamp(_layout.count / (512 * _k), filling / 2, filling), _layout.count / (32 * _k));
    }

    bool has_short_entries() const
    {
        return _layout.element_bytes <= 2 && !_layout.switches.WIDE_INDICES &&
               _layout.run.longest() >> (32 - 8 * _layout.element_bytes) == 0;
    }

    /** Only an insertion loads such runs together. */
    bool is_side_by_side() const { return _layout.interleaves() && _layout.outputs >= _layout.device.warp; }

    /** Most of a part's first elements are inserted, so it should have many times k. */
    uint64_t insertion_parts(uint64_t workspace_limit) const
    {
        if (!is_side_by_side() || _layout.outputs >= 4 * _filling)
            return 1;
        const uint64_t room = workspace_limit / (_layout.outputs * _k * _layout.entry_bytes);
        return std::max<uint64_t>(
            1, std::min({8 * _filling / _layout.outputs, _layout.count / (16 * _k), most_listed / _k, room}));
    }

    bool suits_insertion(uint64_t workspace_limit) const
    {
        const uint64_t list_bytes = _k * (has_short_entries() ? sizeof(uint32_t) : _layout.entry_bytes);
        const uint64_t weight_bytes = _draws ? _k * sizeof(uint64_t) : 0;
        if (_plain || _k > most_held_ranks || list_bytes + weight_bytes > _tuning.insertion_bytes)
            return false;
        const bool fills_device = _layout.outputs >= _filling;
        const bool is_short = fills_device ? _layout.count <= _tuning.insertion_length
                                           : _k <= most_lanes && _layout.count <= 4 * _k + most_lanes;
        // A plan must come out the same within the workspace that it asked for, which may be for a few parts less.
        const uint64_t parts = insertion_parts(workspace_limit) > 1 ? insertion_parts(UINT64_MAX) : 1;
        const bool fills_in_parts = is_side_by_side() && _layout.outputs * parts >= _filling;
        return fills_in_parts || (is_short && (_draws || list_bytes <= longest_row_list_bytes));
    }

    Plan insertion(uint64_t workspace_limit) const
    {
        // The bar rises only between rounds, so a short run has short ones.
        const uint64_t elements =
            std::clamp<uint64_t>(power_of_two_below(_layout.run.longest() / 4), 8, _tuning.select_elements);
        Launch launch = start_stream(_layout, "insertion", _width, elements, {INPUT});
        Switches &switches = launch.switches;
        switches.HELD_RANKS = _k;
        switches.SHORT_ENTRIES = has_short_entries();

        cut_into_parts(launch, insertion_parts(workspace_limit));
        const uint64_t hand_bytes =
            switches.UNROLL * std::max<uint64_t>(switches.WIDTH * _layout.element_bytes, sizeof(uint32_t));
        const uint64_t wanted =
            std::min(divide_up(_layout.outputs * launch.parts, _layout.device.cores), _layout.outputs);
        launch.group_size =
            std::min({_layout.largest_group, _layout.count > _layout.full_width ? insertion_group : UINT64_MAX,
                      power_of_two_above(wanted), power_of_two_below(_room * _layout.entry_bytes / hand_bytes)});
        launch.local_bytes = launch.group_size * hand_bytes;
        launch.groups = divide_up(_layout.outputs, launch.group_size);
        launch.set_own(insertion_t{order_of(launch)});
        launch.passes = switches.WIDTH > 1 ? 2 : 1; // vectors may come one element at a time
        if (launch.parts == 1)
            return {{launch}};
        leave_lists(launch);
        return {{launch, best_of_lists(launch.parts)}, launch.parts * _layout.outputs * _k * _layout.entry_bytes};
    }

    /** Of a part of about so many @p elements, of which it is to @p keep some. */
    Launch shortlist(uint64_t keep, bool in_parts, uint64_t elements) const
    {
        // Little work is spread over more work-items, as each offers its elements one after another.
        const uint64_t round = _largest_group * _tuning.select_elements;
        const uint64_t spread = _layout.general                                                  ? 1
                                : _layout.count < round / 4                                      ? 4
                                : _layout.outputs * _layout.count < _layout.device.cores * round ? 2
                                                                                                 : 1;
        Launch launch = start_stream(_layout, "shortlist", _width, _tuning.select_elements / spread, {INPUT});
        // Where there are outputs to fill the device, a small group waits less at its barriers.
        const bool many = _layout.outputs >= _layout.device.cores * _tuning.groups_per_core;
        const uint64_t each = launch.switches.UNROLL * launch.switches.WIDTH * (many ? _tuning.shortlist_rounds : 1);
        const uint64_t wanted = std::max<uint64_t>({divide_up(elements, each), 2 * keep, _layout.device.warp});
        const bool fills =
            _layout.outputs >= _layout.device.cores * _tuning.layer_groups_per_core && keep < _tuning.small_group_size;
        set_group(launch,
                  std::min({_largest_group, power_of_two_above(wanted), fills ? _tuning.small_group_size : UINT64_MAX}),
                  keep);
        if (in_parts)
            leave_lists(launch);
        return launch;
    }

    /** A sort has a level for each doubling of the entries that are new. */
    uint64_t full_list(uint64_t keep, uint64_t group) const
    {
        return std::min(keep + power_of_two_above(std::max({keep, group, fresh_entries})), (_room - 2) / 2);
    }

    void set_group(Launch &launch, uint64_t group, uint64_t keep) const
    {
        launch.groups = _layout.outputs;
        launch.group_size = group;
        launch.round_steps = launch.least_part_steps = group * launch.switches.UNROLL;
        launch.work.spare_start = 2 * full_list(keep, group) * _layout.entry_bytes;
        launch.local_bytes = launch.work.spare_start + sizeof(uint32_t);
        launch.passes = 4;
    }

    Launch with_rounds(Launch launch, uint64_t keep) const
    {
        launch.set_own(shortlist_t{keep, full_list(keep, launch.group_size), order_of(launch),
                                   launch.group_size > keep ? 1U : 0U});
        return launch;
    }

    Launch on_lists(std::string_view traversal, uint64_t entries) const
    {
        Launch launch = start_launch(_layout, traversal, entries, _layout.problem.kept);
        launch.switches.HAS_WORKSPACE = true;
        launch.work.count = entries;
        return launch;
    }

    Launch best_of_lists(uint64_t parts) const
    {
        Launch launch = on_lists("shortlist", parts * _k);
        launch.switches.FROM_LISTS = true;
        launch.switches.UNROLL = std::min<uint64_t>(_tuning.select_elements, 8);
        const uint64_t wanted = std::max(divide_up(parts * _k, launch.switches.UNROLL), 2 * _k);
        set_group(launch, std::min(_largest_group, power_of_two_above(wanted)), _k);
        launch.note_if(true, "of lists");
        return with_rounds(launch, _k);
    }

    Launch zip(uint64_t parts, uint64_t keep) const
    {
        Launch launch = on_lists("zip", parts * keep);
        launch.repeats = std::max<uint64_t>(1, static_cast<uint64_t>(__builtin_ctzll(power_of_two_above(parts))));
        launch.group_size = _layout.largest_group;
        launch.round_steps = launch.work.steps;
        const uint64_t output_groups = divide_up(parts * keep, launch.group_size);
        launch.groups = _layout.outputs * output_groups;
        launch.set_own(zip_t{launch.divisor(keep), launch.divisor(output_groups), launch.repeats});
        return launch;
    }

    /** Where k is too many to list, each part is short enough to keep all of it. */
    Plan sorted_in_tiles(uint64_t tile, uint64_t workspace_limit) const
    {
        Launch first = shortlist(tile, true, tile);
        first.work.part_steps = tile / first.switches.WIDTH;
        first.parts = divide_up(_layout.count + most_lanes, tile);
        const uint64_t bytes = 2 * _layout.outputs * first.parts * tile * _layout.entry_bytes;
        first.switches.PARTS_FIRST = first.parts > most_parts;
        require(bytes <= workspace_limit, "a k of ", _k, " needs a workspace of ", bytes,
                " bytes, but there can be only ", workspace_limit);
        return {{with_rounds(first, tile), zip(first.parts, tile)}, bytes};
    }

    Plan search(uint64_t workspace_limit) const
    {
        constexpr uint64_t bin_bytes = 3 * sizeof(uint32_t), shelves_bytes = 128, window_bytes = 64;
        const uint64_t wanted = _layout.device.cores * _tuning.layer_groups_per_core / _layout.outputs;
        const bool splits = !_plain && _layout.count >= _tuning.split_run && _layout.outputs < _layout.device.cores;
        const uint64_t elements = splits ? std::min<uint64_t>(_tuning.search_elements, 4) : _tuning.search_elements;
        Launch launch = start_stream(_layout, "search", std::min(_width, elements), elements, {INPUT});
        launch.groups = _layout.outputs;
        launch.group_size = _largest_group;
        launch.round_steps = launch.least_part_steps = launch.group_size * launch.switches.UNROLL;
        launch.work.spare_start = launch.group_size * _layout.entry_bytes;
        const uint64_t bins = launch.switches.SEARCH_BINS = std::min<uint64_t>(
            256,
            power_of_two_below((_room * _layout.entry_bytes - launch.work.spare_start - shelves_bytes) / bin_bytes));
        launch.local_bytes = launch.work.spare_start + shelves_bytes + bins * bin_bytes;

        // A launch for the best, one for the draw's first digit, and one for the rest. A search before
        // that has one for each byte of the keys, of which four tell most apart, and one for their ties.
        const scalars_t &scalars = _layout.job.scalars;
        const uint64_t searches = (scalars.selected < _layout.count ? 1U : 0U) + (scalars.alpha != 0 ? 1U : 0U);
        const uint64_t search_launches = std::min<uint64_t>(_layout.element_bytes, 4) + 1;
        const uint64_t entries =
            wanted + (2 * search_launches + 1) * (window_bytes + bins * bin_bytes) / _layout.entry_bytes;
        const uint64_t bytes = _layout.outputs * entries * _layout.entry_bytes;
        cut_into_parts(launch, splits && bytes <= workspace_limit ? wanted : 1);
        launch.switches.HAS_WORKSPACE = launch.parts > 1;
        launch.repeats = launch.parts == 1 ? 1 : scalars.selected == 1 ? 2 : 3 + search_launches * searches;
        launch.passes = 12 * launch.parts;
        launch.set_own(search_t{launch.repeats, entries});
        return {{launch}, launch.parts > 1 ? bytes : 0};
    }

    const Layout &_layout;
    const Tuning &_tuning;
    uint64_t _k;
    bool _draws;
    uint64_t _width;
    bool _plain;
    /** The entries that local memory holds. */
    uint64_t _room;
    uint64_t _largest_group;
    /** The insertions that keep the device busy. */
    uint64_t _filling;
};
} // namespace

Plan plan_selection(const Layout &layout, uint64_t workspace_limit, bool plain)
{
    return layout.job.largest_k == 0 ? Plan{} : Selector(layout, plain).plan(workspace_limit);
}
} // namespace clfold::detail
