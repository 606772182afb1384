#include "tests/integration/Driver.h"

#include "arm_compute/core/CL/OpenCL.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <sys/mman.h>

#include <cstring>

namespace clfold::validation::driver
{
std::atomic<long> references;
std::atomic<long> compilations;
std::atomic<long> buffers_made;
size_t kernel_limit = 0;
bool fails_allocations = false;
bool rejects_binaries = false;
std::string version_suffix;
bool imports_memory = false;
} // namespace clfold::validation::driver

using namespace clfold::validation::driver;

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace
{
template <typename Handle>
Handle counted(Handle handle)
{
    references += handle == nullptr ? 0 : 1;
    return handle;
}

std::nullptr_t failure(cl_int *status, cl_int code)
{
    if (status != nullptr)
        *status = code;
    return nullptr;
}

cl_mem import_memory(cl_context context, cl_mem_flags flags, const cl_import_properties_arm *properties, void *memory,
                     size_t size, cl_int *status)
{
    if (properties[0] != CL_IMPORT_TYPE_ARM || properties[2] != 0)
        return failure(status, CL_INVALID_PROPERTY);
    if (properties[1] == CL_IMPORT_TYPE_DMA_BUF_ARM)
        memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, *static_cast<int *>(memory), 0);
    if (memory == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return failure(status, CL_INVALID_VALUE);
    return clCreateBuffer(context, flags | CL_MEM_USE_HOST_PTR, size, memory, status);
}
} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
#define COUNT_REFERENCES(Kind, handle_type)                                                                            \
    cl_int clRetain##Kind(handle_type handle)                                                                          \
    {                                                                                                                  \
        return REAL(clRetain##Kind)(counted(handle));                                                                  \
    }                                                                                                                  \
    cl_int clRelease##Kind(handle_type handle)                                                                         \
    {                                                                                                                  \
        --references;                                                                                                  \
        return REAL(clRelease##Kind)(handle);                                                                          \
    }

COUNT_REFERENCES(MemObject, cl_mem)
COUNT_REFERENCES(Kernel, cl_kernel)
COUNT_REFERENCES(Program, cl_program)
COUNT_REFERENCES(Event, cl_event)

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    ++buffers_made;
    return fails_allocations ? failure(status, CL_MEM_OBJECT_ALLOCATION_FAILURE)
                             : counted(REAL(clCreateBuffer)(context, flags, size, host, status));
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    return counted(REAL(clCreateKernel)(program, name, status));
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources, const size_t *lengths,
                                     cl_int *status)
{
    ++compilations;
    return counted(REAL(clCreateProgramWithSource)(context, count, sources, lengths, status));
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *status)
{
    if (rejects_binaries)
        return failure(status, CL_INVALID_BINARY);
    return counted(REAL(clCreateProgramWithBinary)(context, count, devices, lengths, binaries, statuses, status));
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                void *value, size_t *written)
{
    const cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, written);
    if (name == CL_KERNEL_WORK_GROUP_SIZE && kernel_limit != 0)
        *static_cast<size_t *>(value) = kernel_limit;
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint count, const cl_event *after,
                              cl_event *event)
{
    if (kernel_limit != 0 && local[0] > kernel_limit)
        return CL_INVALID_WORK_GROUP_SIZE;
    references += event == nullptr ? 0 : 1;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, count, after, event);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written)
{
    const std::string more = name == CL_DRIVER_VERSION ? version_suffix
                             : name == CL_DEVICE_EXTENSIONS && imports_memory
                                 ? " cl_arm_import_memory_host cl_arm_import_memory_dma_buf"
                                 : "";
    const cl_int status = REAL(clGetDeviceInfo)(device, name, size, value, written);
    if (written != nullptr)
        *written += more.size();
    if (value != nullptr && !more.empty())
        std::memcpy(std::strchr(static_cast<char *>(value), '\0'), more.c_str(), more.size() + 1);
    return status;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    if (imports_memory && std::string(name) == "clImportMemoryARM")
        return reinterpret_cast<void *>(import_memory);
    return REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
