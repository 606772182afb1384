#include "arm_compute/core/CL/LaunchEvents.h"

#include "src/opencl/CLError.h"

namespace clfold
{
double LaunchEvents::microseconds() const
{
    const auto nanoseconds = [&] {
        last.wait();
        return last.getProfilingInfo<CL_PROFILING_COMMAND_END>() - first.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    };
    return static_cast<double>(
               detail::call_driver(nanoseconds, "time a run, for which its queue needs CL_QUEUE_PROFILING_ENABLE")) /
           1000;
}
} // namespace clfold
