#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "src/core/Require.h"
#include "src/plan/Launch.h"

namespace clfold::detail
{
struct Plan
{
    SmallVector<Launch, 2> launches;
    uint64_t workspace_bytes = 0;
    /** Of the counters at which a gather's groups learn which is last. They must be 0, and are left so. */
    uint64_t counter_bytes = 0;
};

/** Chooses the launches for a job. Refuses only a job that the device cannot hold or compute.
 *  The workspace stays within @p workspace_limit, and within 1% of the input or 1 MiB, whichever is larger. */
Plan make_plan(const Job &job, const DeviceProfile &device, uint64_t workspace_limit = UINT64_MAX,
               const Choices &choices = {});

Plan make_plan(const Job &job, const DeviceProfile &device, const Tuning &tuning, uint64_t workspace_limit);

/** One launch, whose program serves a job at any lengths and strides that leave it elements. */
Plan plain_plan(const Job &job, const DeviceProfile &device, const Tuning &tuning);

/** What users are shown of a plan. */
ExecutionPlan outline_of(const Plan &plan);

/** What every validate() is: whether the job that @p describe returns can be planned. */
template <typename Describe>
Status validate_job(const DeviceProfile &device, Describe describe)
{
    return status_of([&] { make_plan(describe(), device); });
}
} // namespace clfold::detail
