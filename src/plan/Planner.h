#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "src/core/Require.h"
#include "src/plan/Plan.h"

namespace clfold::detail
{
/** Chooses the launches for a job. Refuses only a job that the device cannot hold or compute.
 *  The workspace stays within @p workspace_limit, and within 1% of the input or 1 MiB, whichever is larger.
 *  A top-k or a sample may pass the second. */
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
