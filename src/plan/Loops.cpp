// The Shaper's traversal for CPUs.

#include "src/plan/Shaper.h"

namespace clfold::detail
{
PlanStage Shaper::loops() const
{
    const Axis &run = _problem.reduced.front();
    const Axis line = _problem.kept.empty() || _job.listed_extent > 0 ? Axis{} : _problem.kept.front();
    const uint64_t room = _table / 2 / entry_bytes(_job); // a merge goes from one half to the other
    const bool dense_line = line.length > 1 && line.stride[INPUT] == 1;
    const bool short_run = run.length < most_lanes;
    // Short lines that follow each other are taken several at once. A window could cut them.
    const bool folds_lines = dense_line && _pitch == line.length && !_job.takes_windows &&
                             line.length <= std::min(_tuning.short_line, room / most_lanes) && !short_run;

    PlanStage stage = stage_of(Traversal::LOOPS, 1, 1);
    stage.side_by_side =
        folds_lines || (dense_line && line.length >= most_lanes) || (short_run && line.length > run.length);
    const bool dense = !_job.single_elements && (stage.side_by_side ? dense_line : _pitch == 1);
    stage.load = dense ? VectorLoad::UNALIGNED : VectorLoad::SPREAD;
    // One vector of lanes: more would not stay in registers.
    if (folds_lines || (!stage.side_by_side && !short_run))
        stage.fold = narrowed(std::min(most_lanes, power_of_two_below(room)));
    stage.slabs = narrowed(folds_lines ? line.length : strip_outputs(stage, line.length, room / stage.fold));

    stage.unroll = _pass == Pass::REWRITE ? 1 : narrowed(_tuning.unroll);
    return stage;
}

/** An equal share of the @p line, in whole vectors if it can. A layer should find its strip in the cache again. */
uint64_t Shaper::strip_outputs(const PlanStage &stage, uint64_t line, uint64_t room) const
{
    uint64_t most = _pass == Pass::BOTH ? _tuning.cached_bytes / (positions(_problem.reduced) * _element) : room;
    // Outputs that take turns lose nothing by going to other cores.
    most = stage.side_by_side ? std::max(most, _tuning.strip_bytes / _element)
                              : std::min(most, positions(_problem.kept) / (_cores * _tuning.groups_per_core));
    most = std::clamp<uint64_t>(most, 1, room);
    most = most < most_lanes ? most : most / most_lanes * most_lanes;
    return std::min({line, most, round_up(divide_up(line, divide_up(line, most)), most_lanes)});
}
} // namespace clfold::detail
