#include "src/plan/Repertoire.h"

#include <numeric>

namespace clfold::detail
{
namespace
{
/** Each takes about 0.2 s to build. */
constexpr size_t most_programs = 8;
/** The plain program does this many within the time of a launch. */
constexpr uint64_t few_elements = 1024;

/** With each changing axis at what @p length gives for its number, or at its largest. Rows are @p packed, or else have
 * room for the largest. */
template <typename Length>
Job resized(Job job, bool packed, Length length)
{
    for (size_t n = 0; n < job.axes.size(); ++n)
        if (Axis &axis = job.axes[n]; axis.largest > 0)
            axis.length = std::min<uint64_t>(length(n), axis.largest);
    if (pools(job)) // whose axes overlap
        return job;
    std::vector<size_t> order(job.axes.size());
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const auto stride = [&](size_t n) -> uint64_t & { return job.axes[n].stride[operand]; };
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return stride(a) < stride(b); });
        uint64_t inside = 0;
        for (const size_t n : order)
        {
            if (stride(n) == 0 || job.axes[n].longest() == 1)
                continue;
            stride(n) = packed && inside > 0 ? inside : std::max(stride(n), inside);
            inside = stride(n) * std::max<uint64_t>(packed ? job.axes[n].length : job.axes[n].longest(), 1);
        }
    }
    return job;
}

/** Round and odd lengths at every scale: along all the changing axes at once, and along each with the others at an end.
 */
std::vector<Job> samples_of(const Job &job)
{
    std::vector<Job> samples;
    uint64_t longest = 0;
    for (const Axis &axis : job.axes)
        longest = std::max(longest, axis.largest);
    for (uint64_t power = power_of_two_above(longest); power > 1; power /= 2)
        for (const uint64_t bound : {power, power - 1, power - power / 4})
            for (const bool packed : {false, true})
            {
                samples.push_back(resized(job, packed, [&](size_t) { return bound; }));
                for (size_t n = 0; n < job.axes.size(); ++n)
                    for (const uint64_t others : {uint64_t{1}, longest})
                        if (job.axes[n].largest > 0)
                            samples.push_back(resized(job, packed, [&](size_t m) { return m == n ? bound : others; }));
            }
    return samples;
}

bool same_programs(const Plan &a, const Plan &b)
{
    return std::equal(a.launches.begin(), a.launches.end(), b.launches.begin(), b.launches.end(),
                      [](const Launch &x, const Launch &y) { return x.switches == y.switches; });
}
} // namespace

Repertoire::Repertoire(const Job &job, DeviceProfile device, uint64_t workspace_limit, const Choices &choices)
    : _device(std::move(device)), _tuning(tuning_for(_device.kind, choices)), _changes(lengths_change(job))
{
    if (_changes)
        learn_changing(job, workspace_limit);
    else
        learn(make_plan(job, _device, _tuning, workspace_limit));
}

std::optional<size_t> Repertoire::place_of(const Launch &launch) const
{
    for (size_t n = 0; n < _launches.size(); ++n)
        if (_launches[n].switches == launch.switches)
            return n;
    return {};
}

uint64_t Repertoire::largest_group(const Launch &launch) const
{
    return _changes ? std::min<uint64_t>(_tuning.group_size, _device.max_group_size) : launch.group_size;
}

std::optional<Plan> Repertoire::plan_for(Job &job) const
{
    job.keeps_wide_indices = _wide_indices;
    Plan plan = make_plan(job, _device, _tuning, _workspace_bytes);
    if (!knows(plan) && _changes && !is_empty(job))
        plan = plain_plan(job, _device, _tuning);
    return knows(plan) ? std::optional(plan) : std::nullopt;
}

bool Repertoire::knows(const Plan &plan) const
{
    return std::all_of(plan.launches.begin(), plan.launches.end(),
                       [&](const Launch &launch) { return place_of(launch).has_value(); });
}

void Repertoire::learn(const Plan &plan)
{
    for (const Launch &launch : plan.launches)
        if (!place_of(launch))
            _launches.push_back(launch);
    _workspace_bytes = std::max(_workspace_bytes, plan.workspace_bytes);
    _counter_bytes = std::max(_counter_bytes, plan.counter_bytes);
}

void Repertoire::learn_changing(const Job &job, uint64_t workspace_limit)
{
    Job largest = resized(job, false, [](size_t) { return UINT64_MAX; });
    _wide_indices = largest.keeps_wide_indices = has_wide_indices(largest);
    const auto plan_of = [&](const Job &sample) { return make_plan(sample, _device, _tuning, workspace_limit); };
    learn(plan_of(largest));
    if (is_empty(largest))
        return learn(plan_of(job));
    learn(plain_plan(largest, _device, _tuning));
    if (!finds_index(job)) // which no empty axis has
        learn(plan_of(resized(largest, true, [&](size_t n) { return job.axes[n].reduced ? 0 : UINT64_MAX; })));

    // Each kind of plan, with the largest workspace that it had, and how often it came up.
    std::vector<std::pair<Plan, size_t>> kinds;
    for (const Job &sample : samples_of(largest))
    {
        if (positions(sample.axes) <= few_elements)
            continue;
        const Plan plan = plan_of(sample);
        auto kind =
            std::find_if(kinds.begin(), kinds.end(), [&](const auto &seen) { return same_programs(seen.first, plan); });
        if (kind == kinds.end())
            kind = kinds.insert(kind, {plan, 0});
        kind->first.workspace_bytes = std::max(kind->first.workspace_bytes, plan.workspace_bytes);
        ++kind->second;
    }
    std::stable_sort(kinds.begin(), kinds.end(), [](const auto &a, const auto &b) { return a.second > b.second; });
    for (const auto &[plan, count] : kinds)
        if (knows(plan) || _launches.size() + plan.launches.size() <= most_programs)
            learn(plan);
}
} // namespace clfold::detail
