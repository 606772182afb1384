#include "src/opencl/CLError.h"

namespace clfold::detail
{
namespace
{
const char *status_name(cl_int status)
{
#define NAMED(status)                                                                                                  \
    case status:                                                                                                       \
        return #status
    switch (status)
    {
        NAMED(CL_DEVICE_NOT_AVAILABLE);
        NAMED(CL_COMPILER_NOT_AVAILABLE);
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAMED(CL_OUT_OF_RESOURCES);
        NAMED(CL_OUT_OF_HOST_MEMORY);
        NAMED(CL_BUILD_PROGRAM_FAILURE);
        NAMED(CL_MAP_FAILURE);
        NAMED(CL_INVALID_VALUE);
        NAMED(CL_INVALID_DEVICE);
        NAMED(CL_INVALID_CONTEXT);
        NAMED(CL_INVALID_COMMAND_QUEUE);
        NAMED(CL_INVALID_MEM_OBJECT);
        NAMED(CL_INVALID_BUILD_OPTIONS);
        NAMED(CL_INVALID_KERNEL_NAME);
        NAMED(CL_INVALID_KERNEL);
        NAMED(CL_INVALID_ARG_INDEX);
        NAMED(CL_INVALID_ARG_SIZE);
        NAMED(CL_INVALID_KERNEL_ARGS);
        NAMED(CL_INVALID_WORK_GROUP_SIZE);
        NAMED(CL_INVALID_BUFFER_SIZE);
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE);
    default:
        return "an error";
    }
#undef NAMED
}
} // namespace

std::string describe(const cl::Error &error)
{
    return text(error.what(), " returned ", status_name(error.err()), " (", error.err(), ")");
}
} // namespace clfold::detail
