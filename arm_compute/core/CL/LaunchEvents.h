#pragma once

#include "arm_compute/core/CL/OpenCL.h"

namespace clfold
{
/** The events of a run's first launch and of its last, which may be one. With no launch, both are a marker's. */
struct LaunchEvents
{
    cl::Event first;
    cl::Event last;

    /** Waits, and gives the time from the first one's start to the last one's end. The queue must have been made with
     *  CL_QUEUE_PROFILING_ENABLE. */
    CLFOLD_API double microseconds() const;
};
} // namespace clfold
