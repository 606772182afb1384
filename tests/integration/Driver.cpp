#include "tests/integration/Driver.h"

#include "arm_compute/core/CL/OpenCL.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <sys/mman.h>

#include <cstring>
#include <map>
#include <mutex>

namespace clfold::validation::driver
{
std::atomic<long> references;
std::atomic<long> compilations;
std::atomic<long> kernels_made;
std::atomic<long> buffers_made;
std::atomic<long> arguments_set;
size_t kernel_limit = 0;
bool fails_allocations = false;
bool rejects_binaries = false;
std::string version_suffix;
Imports imports = Imports::None;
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

/** The first and last page of each import. */
std::map<cl_mem, std::pair<uintptr_t, uintptr_t>> imported;
std::mutex imported_mutex;

bool is_imported(cl_mem buffer)
{
    const std::lock_guard lock(imported_mutex);
    return imported.count(buffer) > 0;
}

void forget_import(cl_mem buffer, void * /*context*/)
{
    const std::lock_guard lock(imported_mutex);
    imported.erase(buffer);
}

cl_mem import_memory(cl_context context, cl_mem_flags flags, const cl_import_properties_arm *properties, void *memory,
                     size_t size, cl_int *status)
{
    constexpr uintptr_t page = 4096;
    constexpr uintptr_t line = 64;
    const bool asks_coherence =
        imports == Imports::Current && properties[2] == CL_IMPORT_DMA_BUF_DATA_CONSISTENCY_WITH_HOST_ARM;
    if (properties[0] != CL_IMPORT_TYPE_ARM || properties[asks_coherence ? 4 : 2] != 0)
        return failure(status, CL_INVALID_PROPERTY);
    const bool is_dma_buf = properties[1] == CL_IMPORT_TYPE_DMA_BUF_ARM;
    if (is_dma_buf)
        memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, *static_cast<int *>(memory), 0);
    const auto start = reinterpret_cast<uintptr_t>(memory);
    if (start % line != 0) // as MAP_FAILED is not
        return failure(status, CL_INVALID_VALUE);

    const std::lock_guard lock(imported_mutex);
    const std::pair pages{start / page, (start + size - 1) / page};
    for (const auto &other : imported)
        if (pages.first <= other.second.second && other.second.first <= pages.second)
            return failure(status, CL_INVALID_OPERATION);
    const bool coherent = !is_dma_buf || imports == Imports::First || (asks_coherence && properties[3] == CL_TRUE);
    cl_mem buffer =
        clCreateBuffer(context, flags | (coherent ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR), size, memory, status);
    imported[buffer] = pages;
    clSetMemObjectDestructorCallback(buffer, forget_import, nullptr);
    return buffer;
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

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint count, const cl_event *after, cl_event *event, cl_int *status)
{
    if (is_imported(buffer))
        return failure(status, CL_INVALID_OPERATION);
    return REAL(clEnqueueMapBuffer)(queue, buffer, blocking, flags, offset, size, count, after, event, status);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t size, cl_uint count, const cl_event *after, cl_event *event)
{
    if (is_imported(from) || is_imported(to))
        return CL_INVALID_OPERATION;
    return REAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, size, count, after, event);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    ++kernels_made;
    return counted(REAL(clCreateKernel)(program, name, status));
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    ++arguments_set;
    return REAL(clSetKernelArg)(kernel, index, size, value);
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
                             : name == CL_DEVICE_EXTENSIONS && imports != Imports::None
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
    if (imports != Imports::None && std::string(name) == "clImportMemoryARM")
        return reinterpret_cast<void *>(import_memory);
    return REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
