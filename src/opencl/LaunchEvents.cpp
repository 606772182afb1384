#include "arm_compute/core/CL/LaunchEvents.h"

#include "src/core/Require.h"
#include "src/opencl/Driver.h"

namespace clfold
{
double LaunchEvents::microseconds() const
{
    const auto nanoseconds = [&] {
        // Mesa's Rusticl would answer without it.
        auto *const queue = CL_INFO(cl_command_queue, clGetEventInfo, last(), CL_EVENT_COMMAND_QUEUE);
        const auto properties = CL_INFO(cl_command_queue_properties, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES);
        detail::require((properties & CL_QUEUE_PROFILING_ENABLE) != 0,
                        "a run can be timed only if its queue was made with CL_QUEUE_PROFILING_ENABLE");
        CL_CALL(clWaitForEvents, 1, &last());
        return CL_INFO(cl_ulong, clGetEventProfilingInfo, last(), CL_PROFILING_COMMAND_END) -
               CL_INFO(cl_ulong, clGetEventProfilingInfo, first(), CL_PROFILING_COMMAND_START);
    };
    return static_cast<double>(detail::call_driver(nanoseconds, "time a run")) / 1000;
}
} // namespace clfold
