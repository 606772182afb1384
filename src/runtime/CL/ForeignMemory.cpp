#include "src/runtime/CL/ForeignMemory.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "src/opencl/Driver.h"

#include <CL/cl_ext.h>
#include <fcntl.h>
#include <linux/dma-buf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <mutex>

namespace clfold::detail
{
namespace
{
using Properties = std::vector<cl_import_properties_arm>;

class Importer
{
public:
    explicit Importer(const char *extension)
    {
        const cl::Device &device = CLKernelLibrary::get().get_device();
        _import = reinterpret_cast<decltype(_import)>(clGetExtensionFunctionAddressForPlatform(
            ask<cl_platform_id>(device, CL_DEVICE_PLATFORM), "clImportMemoryARM"));
        if (!has_extension(device, extension) || _import == nullptr)
            throw Error(Fault::MissingImport, text("importing this memory needs ", extension, ", which ",
                                                   ask<std::string>(device, CL_DEVICE_NAME), " does not have"));
    }

    /** With the first of @p choices whose properties the driver knows. */
    cl::Buffer import(std::initializer_list<Properties> choices, void *memory, size_t bytes) const
    {
        cl_int code = CL_INVALID_PROPERTY;
        cl_mem buffer = nullptr;
        for (const Properties &properties : choices)
            if (code == CL_INVALID_PROPERTY)
                buffer = _import(CLKernelLibrary::get().context()(), CL_MEM_READ_WRITE, properties.data(), memory,
                                 bytes, &code);
        require(code == CL_SUCCESS, "cannot import ", bytes,
                " bytes: ", describe(cl::Error(code, "clImportMemoryARM")));
        return cl::Buffer(buffer);
    }

private:
    decltype(&clImportMemoryARM) _import;
};

/** The first and last page of each import of host memory. */
struct ImportedPages
{
    std::mutex mutex;
    std::map<const ForeignMemory *, std::pair<uintptr_t, uintptr_t>> ranges;
};

ImportedPages &imported_pages()
{
    // Never destroyed, as a tensor may be a static object.
    static auto *const pages = new ImportedPages();
    return *pages;
}

void claim_pages(const ForeignMemory *owner, const void *memory, size_t bytes)
{
    const auto page = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
    const uintptr_t first = reinterpret_cast<uintptr_t>(memory) / page;
    const uintptr_t last = (reinterpret_cast<uintptr_t>(memory) + bytes - 1) / page;
    const std::lock_guard lock(imported_pages().mutex);
    for (const auto &[other, range] : imported_pages().ranges)
        require(last < range.first || first > range.second, "cannot import ", bytes, " bytes at ", memory,
                ": they share a page of ", page,
                " bytes with another import. Free that one, or import all the memory "
                "once and give each tensor its offset with import_memory()");
    imported_pages().ranges[owner] = {first, last};
}

/** Brackets the host's use of a dma_buf, so that the kernel maintains the caches. */
void synchronise(int descriptor, uint64_t moment)
{
    dma_buf_sync request{moment | DMA_BUF_SYNC_RW};
    TEMP_FAILURE_RETRY(ioctl(descriptor, DMA_BUF_IOCTL_SYNC, &request));
}
} // namespace

std::shared_ptr<ForeignMemory> ForeignMemory::on_host(void *memory, size_t bytes,
                                                      const std::shared_ptr<ForeignMemory> &held)
{
    const Importer importer("cl_arm_import_memory_host");
    require(memory != nullptr, "cannot import a null pointer");
    CLKernelLibrary &library = CLKernelLibrary::get();
    if (held && held->_host == memory && held->_bytes == bytes &&
        ask<cl_context>(held->_buffer, CL_MEM_CONTEXT) == library.context()())
        return held;
    const cl_uint line = std::max(ask<cl_uint>(library.get_device(), CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), 1U);
    require(reinterpret_cast<uintptr_t>(memory) % line == 0, "cannot import host memory at ", memory,
            ": it must start on a line of the cache, of ", line, " bytes");
    auto foreign = std::make_shared<ForeignMemory>(bytes);
    claim_pages(foreign.get(), memory, bytes);
    foreign->_host = memory;
    foreign->_buffer = importer.import({{CL_IMPORT_TYPE_ARM, CL_IMPORT_TYPE_HOST_ARM, 0}}, memory, bytes);
    return foreign;
}

std::shared_ptr<ForeignMemory> ForeignMemory::in_dma_buf(int descriptor, size_t bytes)
{
    const Importer importer("cl_arm_import_memory_dma_buf");
    auto foreign = std::make_shared<ForeignMemory>(bytes);
    foreign->_descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (foreign->_descriptor < 0)
        refuse("cannot import the dma_buf ", descriptor, ": ", std::strerror(errno));
    // Drivers from before that property keep a dma_buf coherent with the host unasked.
    foreign->_buffer = importer.import(
        {{CL_IMPORT_TYPE_ARM, CL_IMPORT_TYPE_DMA_BUF_ARM, CL_IMPORT_DMA_BUF_DATA_CONSISTENCY_WITH_HOST_ARM, CL_TRUE, 0},
         {CL_IMPORT_TYPE_ARM, CL_IMPORT_TYPE_DMA_BUF_ARM, 0}},
        &foreign->_descriptor, bytes);
    return foreign;
}

ForeignMemory::~ForeignMemory()
{
    if (_descriptor >= 0)
        close(_descriptor);
    const std::lock_guard lock(imported_pages().mutex);
    imported_pages().ranges.erase(this);
}

void *ForeignMemory::map(cl::CommandQueue &queue) const
{
    CL_CALL(clFinish, queue());
    if (_host != nullptr)
        return _host;
    void *const mapping = mmap(nullptr, _bytes, PROT_READ | PROT_WRITE, MAP_SHARED, _descriptor, 0);
    if (mapping == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        refuse("cannot map the dma_buf: ", std::strerror(errno));
    synchronise(_descriptor, DMA_BUF_SYNC_START); // Linux before 4.6 has no such call
    return mapping;
}

void ForeignMemory::unmap(void *mapping) const noexcept
{
    if (_host != nullptr)
        return;
    synchronise(_descriptor, DMA_BUF_SYNC_END);
    munmap(mapping, _bytes);
}
} // namespace clfold::detail
