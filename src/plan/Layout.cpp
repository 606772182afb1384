#include "src/plan/Layout.h"

#include <cmath>

namespace clfold::detail
{
Layout::Layout(const Job &of_job, const DeviceProfile &on_device, const Tuning &with_tuning, Pass in_pass)
    : job(of_job), device(on_device), tuning(with_tuning), pass(in_pass),
      largest_group(power_of_two_below(std::min<uint64_t>(tuning.group_size, device.max_group_size))),
      largest_team(tuning.largest_team), switches(switches_of(job)), general(lengths_change(job)), problem(fold(job)),
      transposes(keeps_shape(job) && !general && !ends_early(job) && !tuning.plain_loops &&
                 order_for_stores(problem, vector_bytes / detail::element_bytes(job, INPUT), pass == Pass::Gather)),
      run(problem.reduced.front()), outputs(positions(problem.kept)),
      count(is_empty(job) ? 0 : positions(problem.reduced)), element_bytes(detail::element_bytes(job, INPUT)),
      input_bytes(outputs * count * element_bytes), entry_bytes(switches.ENTRY_BYTES),
      full_width(vector_bytes / element_bytes), walk_width(full_width), pitch(run.stride[INPUT]),
      slab(run.length * pitch)
{
    if (!problem.kept.empty() && problem.kept.front().stride[INPUT] == 1)
        line = problem.kept.front();
    for (const size_t operand : {SCALE, BIAS})
        if (uses(job, operand) && extent(problem.reduced, operand) > 1)
            walked_parameters += extent(problem.reduced, operand);
    for (const size_t operand : {PARTNER, SCALE, BIAS})
        if (uses(job, operand) && (keeps_shape(job) || operand == PARTNER))
            walk_width = std::min(walk_width, tuning.largest_vector_bytes / detail::element_bytes(job, operand));
    if (keeps_shape(job)) // bytes to floats: 0.85; with stores of 32 bytes, 0.48
        walk_width = std::min(walk_width, vector_bytes / detail::element_bytes(job, OUTPUT));
    if (is_masked(job) && tuning.masked_lanes > 0)
        walk_width = std::min(walk_width, tuning.masked_lanes);
}

bool Layout::touches(size_t operand) const
{
    const bool gathered = operand == INPUT || operand == PARTNER || operand == LENGTHS;
    if ((operand == SECOND || operand == THIRD) && reports(job)) // by the launch that merges
        return uses(job, operand) && (!in_split || (pass == Pass::Gather) == device.device_fences);
    const bool gives_results = !in_split || pass != Pass::Gather || (device.device_fences && !keeps_shape(job));
    return uses(job, operand) && (gathered || gives_results);
}

bool Layout::has_double_vectors() const
{
    return pass != Pass::Gather && detail::element_bytes(job, OUTPUT) < element_bytes && pitch == 1 &&
           tuning.largest_vector_bytes >= 2 * vector_bytes && !uses(job, PARTNER) && walked_parameters == 0 &&
           is_aligned(2 * full_width, 0, slab);
}

uint64_t Layout::most_parts_for_a_map() const
{
    const uint64_t square = count * element_bytes / (merge_outweighed * entry_bytes);
    return static_cast<uint64_t>(std::sqrt(static_cast<double>(square)));
}

uint64_t Layout::start_of(size_t operand) const
{
    return job.tensors[operand].offset_first_element_in_bytes() / detail::element_bytes(job, operand) +
           job.skipped[operand];
}

bool Layout::is_aligned(uint64_t width, size_t first_kept, uint64_t steps) const
{
    uint64_t bits = steps | start_of(INPUT);
    for (size_t d = 1; d < problem.reduced.size(); ++d)
        bits |= problem.reduced[d].stride[INPUT];
    for (size_t d = first_kept; d < problem.kept.size(); ++d)
        bits |= problem.kept[d].stride[INPUT];
    return bits % width == 0;
}

uint64_t Layout::filling_team(uint64_t teams, uint64_t most) const
{
    return std::min(divide_up(device.cores * tuning.items_per_core, teams), most);
}

uint64_t Layout::bounded_team(uint64_t team, uint64_t group, uint64_t across) const
{
    return std::max<uint64_t>(1, std::min({team, largest_team, group / across}));
}

uint64_t Layout::group_of_blocks(uint64_t block, uint64_t size) const
{
    const uint64_t used = std::max<uint64_t>(1, std::min(size, largest_group) / block) * block;
    return std::min(largest_group, round_up(used, device.warp));
}
} // namespace clfold::detail
