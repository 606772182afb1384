#pragma once

#include "src/plan/Planner.h"

#include <optional>

namespace clfold::detail
{
/** The programs that are built for a job. If its lengths change, they are those of the plans that it will mostly have,
 *  and one plain program that serves any other lengths and strides. */
class Repertoire
{
public:
    Repertoire(const Job &job, DeviceProfile device, uint64_t workspace_limit = UINT64_MAX,
               const Choices &choices = {});

    /** One for each program. */
    const std::vector<Launch> &launches() const { return _launches; }
    /** Which of those has a launch's program, if any. */
    std::optional<size_t> place_of(const Launch &launch) const;
    /** The work-items that a group of one of them may come to have. */
    uint64_t largest_group(const Launch &launch) const;
    /** What any of the plans needs. */
    uint64_t workspace_bytes() const { return _workspace_bytes; }
    uint64_t counter_bytes() const { return _counter_bytes; }

    /** A plan with no other programs, if there is one. It uses no heap. */
    std::optional<Plan> plan_for(Job &job) const;

private:
    bool knows(const Plan &plan) const;
    void learn(const Plan &plan);
    void learn_changing(const Job &job, uint64_t workspace_limit);

    DeviceProfile _device;
    Tuning _tuning;
    bool _changes;
    bool _wide_indices = false;
    std::vector<Launch> _launches;
    uint64_t _workspace_bytes = 0;
    uint64_t _counter_bytes = 0;
};
} // namespace clfold::detail
