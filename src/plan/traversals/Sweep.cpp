#include "src/plan/traversals/Sweep.h"

namespace clfold::detail
{
namespace
{
uint64_t most_sweep_lanes(const Layout &layout)
{
    const Tuning &tuning = layout.tuning;
    // With fewer bytes in a step, the loop's own instructions would outweigh the elements': sooner if it must find
    // runs.
    const bool finds_runs = layout.runs() > 1 && layout.entry_bytes <= small_entry_bytes;
    const uint64_t least_step_bytes = finds_runs ? vector_bytes : vector_bytes / 2;
    const uint64_t wanted = std::max({tuning.accumulator_bytes / layout.entry_bytes, tuning.least_sweep_lanes,
                                      least_step_bytes / layout.element_bytes});
    // A partner, a NaN's test or a wide position takes a lane about another vector's worth of registers, and the
    // exponentials of codes one.
    const Job &job = layout.job;
    const bool burdened = uses(job, PARTNER) || job.variant.ignores_nan || has_wide_indices(job);
    const uint64_t lane_bytes = layout.entry_bytes + (burdened ? vector_bytes : job.variant.takes_codes ? 4 : 0);
    return power_of_two_below(
        std::min({wanted, tuning.most_accumulator_bytes / lane_bytes, most_lanes, layout.most_group_outputs}));
}
} // namespace

Walk start_sweep(const Layout &layout, uint64_t group)
{
    Walk walk = start_walk(layout, std::min(layout.walk_width, most_sweep_lanes(layout)), group);
    if (layout.pass == Pass::Gather && layout.entry_bytes > small_entry_bytes)
        walk.unroll = bounded_unroll(layout, walk, layout.tuning.held_steps);
    else if (layout.pass == Pass::Gather)
        walk.unroll = std::min(walk.unroll, layout.tuning.short_unroll());
    if (layout.element_bytes >= 4)
        shorten_crowded_round(layout, walk);
    if (is_masked(layout.job) && layout.tuning.masked_lanes > 0) // each lane has a base besides
        walk.unroll = std::min(walk.unroll, layout.tuning.masked_lanes / walk.width);
    return walk;
}

void shorten_crowded_round(const Layout &layout, Walk &walk)
{
    if (walk.width * layout.entry_bytes >= layout.tuning.most_accumulator_bytes)
        walk.unroll = std::min(walk.unroll, layout.tuning.unroll);
}

bool is_below_a_vector(const Layout &layout, const Walk &walk)
{
    return walk.width == 1 || walk.width * layout.element_bytes < least_vector_bytes;
}

void spread(const Layout &layout, Walk &walk, uint64_t steps, uint64_t line)
{
    const Tuning &tuning = layout.tuning;
    // Each element takes a register, and each lane needs a warp's width of the line.
    const uint64_t vectors = layout.pass == Pass::Both ? walk.unroll : std::min(walk.unroll, tuning.unroll);
    const uint64_t most = uses(layout.job, PARTNER) ? tuning.spread_pairs : tuning.spread_elements;
    const uint64_t elements = std::min(vectors * layout.full_width, most);
    // A large accumulator is dear to update, so it should have at least 4 elements in a round.
    const uint64_t usual_width = layout.entry_bytes > small_entry_bytes ? std::clamp<uint64_t>(most / 4, 1, 4) : 4;
    const uint64_t wanted =
        std::max(usual_width, layout.general || layout.pass == Pass::Both ? 0 : elements / power_of_two_above(steps));
    walk.loads = Loads::Spread;
    walk.width = power_of_two_below(std::min({wanted, line / layout.device.warp, elements, most_sweep_lanes(layout)}));
    walk.unroll = layout.unroll_for(std::min(elements / walk.width, most_lanes), steps);
}

void avoid_unaligned(const Layout &layout, Walk &walk, uint64_t steps, uint64_t line, bool stores_vectors)
{
    // Spread loads of small elements are too many. But a realigned sweep that stores one by one must store little.
    const bool stores_little = steps * layout.element_bytes >= 4 * element_bytes(layout.job, OUTPUT);
    if (layout.pass == Pass::Gather && layout.element_bytes <= 2 && (stores_little || stores_vectors))
        walk.loads = Loads::Realigned;
    else
        spread(layout, walk, steps, line);
}

void set_sweep(Launch &launch, const Layout &layout, const Walk &walk, const Axes &lane_axes, uint64_t table_entries,
               uint64_t setup)
{
    Switches &switches = launch.switches;
    switches.CHUNK = walk.unroll;
    switches.FULL_ROUNDS = layout.tuning.copies_full_rounds && switches.GATHERS && !walk.one_round;
    switches.TEAMED = table_entries > 0;
    // A work-item's lanes are neighbours in the table, so without gaps a warp's would fall on a few banks.
    const bool gapped = switches.TEAMED && layout.tuning.banked_tables && walk.loads != Loads::Spread;
    switches.TABLE_GAP = gapped ? walk.width : 0;
    launch.local_bytes = (table_entries + (gapped ? table_entries / walk.width : 0)) * layout.entry_bytes;
    set_walk(launch, layout, walk, lane_axes, setup);
}
} // namespace clfold::detail
