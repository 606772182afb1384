#pragma once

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

/** The second dimension of a launch is no longer than this on NVIDIA's GPUs. */
constexpr uint64_t most_parts = 65535;
/** Of a group's local memory. */
constexpr uint64_t drivers_own_bytes = 256;
} // namespace clfold::detail
