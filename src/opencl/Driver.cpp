#include "src/opencl/Driver.h"

#include "arm_compute/core/CL/CLDevices.h"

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

cl_uint nvidia_generation(const cl::Device &device)
{
    const bool is_nvidias =
        has_extension(device, "cl_nv_compiler_options") && has_extension(device, "cl_nv_device_attribute_query");
    return is_nvidias ? ask<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) : 0;
}

cl::Context make_context(const cl::Device &device)
{
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(ask<cl_platform_id>(device, CL_DEVICE_PLATFORM)),
        0};
    return cl::Context(CL_VALUE(clCreateContext, properties.data(), 1U, &device(), nullptr, nullptr));
}

cl::CommandQueue make_queue(const cl::Context &context, const cl::Device &device)
{
    return cl::CommandQueue(CL_VALUE(clCreateCommandQueue, context(), device(), 0U));
}

cl::Buffer make_buffer(const cl::Context &context, cl_mem_flags flags, size_t bytes, void *contents)
{
    return cl::Buffer(CL_VALUE(clCreateBuffer, context(), flags | (contents == nullptr ? 0U : CL_MEM_COPY_HOST_PTR),
                               bytes, contents));
}

cl::Buffer allocate_scratch(const cl::Context &context, uint64_t bytes)
{
    return call_driver([&] { return make_buffer(context, CL_MEM_READ_WRITE, as_size(bytes)); }, "allocate ", bytes,
                       " bytes of scratch memory");
}

cl::Event enqueue_marker(const cl::CommandQueue &queue, const std::vector<cl::Event> &others)
{
    cl::Event marker;
    CL_CALL(clEnqueueMarkerWithWaitList, queue(), static_cast<cl_uint>(others.size()),
            others.empty() ? nullptr : &others.front()(), &marker());
    return marker;
}
} // namespace clfold::detail
