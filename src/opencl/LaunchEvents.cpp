#include "arm_compute/core/CL/LaunchEvents.h"

#include "src/opencl/Driver.h"

namespace clfold
{
double LaunchEvents::microseconds() const
{
    const auto nanoseconds = [&] {
        CL_CALL(clWaitForEvents, 1, &last());
        return CL_INFO(cl_ulong, clGetEventProfilingInfo, last(), CL_PROFILING_COMMAND_END) -
               CL_INFO(cl_ulong, clGetEventProfilingInfo, first(), CL_PROFILING_COMMAND_START);
    };
    return static_cast<double>(
               detail::call_driver(nanoseconds, "time a run, for which its queue needs CL_QUEUE_PROFILING_ENABLE")) /
           1000;
}
} // namespace clfold
