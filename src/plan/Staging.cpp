// The Shaper's traversal through local memory.

#include "src/plan/Shaper.h"

namespace clfold::detail
{
namespace
{
/** Fewer elements than this do not pay for finding their place in a tile. */
constexpr uint64_t least_share = 4;
} // namespace

PlanStage Shaper::tile() const
{
    // Smaller tiles for a small tensor, so that every core gets some.
    const uint64_t count = positions(_problem.reduced);
    Block block =
        largest_block(_problem, _tile, std::max(divide_up(positions(_problem.kept), _cores), std::min(_pitch, _group)));
    // Fewer work-items do more for the price of finding their place, but hide less latency.
    uint64_t group = _element < 4 && block.elements > 4 ? _tuning.small_group_size : _group;
    if (block.elements < count) // a work-item keeps one output through the steps
    {
        block = largest_block(_problem, _tile, _group);
        group = block.outputs > group ? _group : group;
    }
    else if (block.outputs >= 2 * _warp) // or takes whole rounds of them, with no team
    {
        group = std::min({group, _group, block.outputs / _warp * _warp});
        const Block fewer = largest_block(_problem, _tile, block.outputs / group * group);
        block = fewer.elements == count ? fewer : block;
    }
    else
        group = std::min(group, std::max(2 * _warp, round_up(block.outputs * divide_up(count, 32), _warp)));

    PlanStage stage = stage_of(Traversal::TILE, _width, group);
    stage.load = VectorLoad::ALIGNED;
    stage.slabs = narrowed(block.outputs);
    stage.fold = narrowed(block.elements);
    stage.extent = narrowed(block.extent);
    stage.unroll = block.extent / stage.vector_width > 4 * uint64_t{stage.group_size} ? 8 : 4;
    const uint64_t run = _slab_roles.run.length;
    const uint64_t runs = block.elements / run;
    // Up to twice as quick for runs of 2 and 3, and slower from 5 on.
    stage.crosswise =
        run < least_share && runs >= 8 && runs <= _problem.reduced[1].length && _job.operation->result != Result::Index;
    // A team shares out whole runs if the tile has several, else chunks. If it has members to spare, they share a run.
    const uint64_t each = stage.crosswise ? 8 * run : runs > 1 ? std::max(run, least_share) : least_share;
    stage.team = bounded_team(stage, block.elements / each, block.outputs);
    if (runs > 1 && !stage.crosswise)
        stage.team *= narrowed(power_of_two_below(bounded_team(stage, block.elements / 32, block.outputs) / runs));
    return stage;
}

bool Shaper::pays(const PlanStage &staged) const
{
    const bool full = staged.extent * _element >= _tuning.least_tile_bytes;
    if (staged.fold == positions(_problem.reduced))
    {
        const bool spreads_well = _slab_roles.line.length >= most_lanes;
        return staged.fold >= (spreads_well ? least_share : 2) && (full || (has_small_slabs() && staged.slabs > 1));
    }
    // Bytes come from a tile eight at a time, so for them each run counts on its own. A fused layer works twice as long
    // on each.
    const uint64_t at_once =
        _element == 1 && !staged.crosswise ? std::min<uint64_t>(staged.fold, _slab_roles.run.length) : staged.fold;
    return full && at_once * (_pass == Pass::BOTH ? 2 : 1) >= _tuning.least_tile_run;
}
} // namespace clfold::detail
