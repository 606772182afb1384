#include "arm_compute/runtime/CL/CLTensorAllocator.h"

#include "arm_compute/core/CL/CLDevices.h"
#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "src/describe/TensorChecks.h"
#include "src/opencl/CLError.h"
#include "src/opencl/Platform.h"

#include <CL/cl_ext.h>

namespace clfold
{
using detail::call_driver;
using detail::require;

namespace
{
size_t size_of(const cl::Buffer &buffer)
{
    require(buffer() != nullptr, "cannot import a null buffer");
    return call_driver([&] { return buffer.getInfo<CL_MEM_SIZE>(); }, "import the buffer");
}

Status import_foreign(CLTensorAllocator &allocator, const std::string &extension, cl_import_properties_arm type,
                      void *memory, size_t bytes)
{
    CLKernelLibrary &library = CLKernelLibrary::get();
    bool supported = true;
    const auto import = [&] {
        const cl::Device &device = library.get_device();
        const auto wrap = reinterpret_cast<decltype(&clImportMemoryARM)>(
            clGetExtensionFunctionAddressForPlatform(detail::platform_of(device)(), "clImportMemoryARM"));
        supported = has_extension(device, extension) && wrap != nullptr;
        require(supported, "importing this memory needs ", extension, ", which ", device.getInfo<CL_DEVICE_NAME>(),
                " does not have");
        require(memory != nullptr, "cannot import a null pointer");
        const std::array<cl_import_properties_arm, 3> properties{CL_IMPORT_TYPE_ARM, type, 0};
        cl_int code = CL_SUCCESS;
        const cl::Buffer buffer(wrap(library.context()(), CL_MEM_READ_WRITE, properties.data(), memory, bytes, &code));
        require(code == CL_SUCCESS, "cannot import ", bytes,
                " bytes: ", detail::describe(cl::Error(code, "clImportMemoryARM")));
        allocator.import_memory(buffer).throw_if_error();
    };
    const Status status = detail::status_of(import);
    return supported ? status : Status(ErrorCode::UNSUPPORTED_EXTENSION_USE, status.error_description());
}
} // namespace

CLTensorAllocator &CLTensorAllocator::operator=(CLTensorAllocator &&other) noexcept
{
    std::swap(_info, other._info);
    std::swap(_buffer(), other._buffer());
    std::swap(_mapping, other._mapping);
    std::swap(_mapping_queue(), other._mapping_queue());
    return *this;
}

void CLTensorAllocator::init(const TensorInfo &info, size_t /*alignment*/)
{
    _info = info;
    _info.set_is_resizable(_buffer() == nullptr);
}

void CLTensorAllocator::allocate()
{
    const size_t bytes = _info.total_size();
    require(bytes > 0, "cannot allocate a tensor of shape ", _info.tensor_shape(), " and type ", _info.data_type(),
            ": it is empty");
    CLKernelLibrary &library = CLKernelLibrary::get();
    const auto create = [&] {
        const cl::Device &device = library.get_device();
        const cl_ulong largest = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
        require(bytes <= largest, "cannot allocate ", bytes, " bytes for a tensor of shape ", _info.tensor_shape(),
                ": the device's largest buffer has ", largest);
        // Where the host and the device share memory, this makes map() free of copies.
        const cl_mem_flags mappable =
            device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE ? CL_MEM_ALLOC_HOST_PTR : 0;
        return cl::Buffer(library.context(), CL_MEM_READ_WRITE | mappable, bytes);
    };
    adopt(call_driver(create, "allocate ", bytes, " bytes"));
}

Status CLTensorAllocator::import_memory(const cl::Buffer &buffer)
{
    const auto import = [&] {
        const size_t size = size_of(buffer);
        require(size >= _info.total_size(), "cannot import a buffer of ", size, " bytes for a tensor of ",
                _info.total_size());
        adopt(buffer);
    };
    return detail::status_of(import);
}

Status CLTensorAllocator::import_memory(const cl::Buffer &buffer, size_t offset)
{
    const auto import = [&] {
        TensorInfo moved = _info;
        moved.init(_info.tensor_shape(), _info.num_channels(), _info.data_type(), _info.strides_in_bytes(), offset,
                   size_of(buffer));
        detail::check_readable(moved, "imported tensor");
        _info = moved;
        adopt(buffer);
    };
    return detail::status_of(import);
}

Status CLTensorAllocator::import_host_memory(void *memory, size_t bytes)
{
    return import_foreign(*this, "cl_arm_import_memory_host", CL_IMPORT_TYPE_HOST_ARM, memory, bytes);
}

Status CLTensorAllocator::import_dma_buf(int descriptor, size_t bytes)
{
    return import_foreign(*this, "cl_arm_import_memory_dma_buf", CL_IMPORT_TYPE_DMA_BUF_ARM, &descriptor, bytes);
}

void CLTensorAllocator::free() noexcept
{
    // The C calls, because they do not throw.
    if (_mapping != nullptr)
        clEnqueueUnmapMemObject(_mapping_queue(), _buffer(), std::exchange(_mapping, nullptr), 0, nullptr, nullptr);
    if (_buffer() != nullptr)
        clReleaseMemObject(std::exchange(_buffer(), nullptr));
    _info.set_is_resizable(true);
}

void CLTensorAllocator::map(cl::CommandQueue &queue, bool blocking)
{
    require(_buffer() != nullptr, "cannot map the tensor: it is not allocated");
    if (_mapping != nullptr)
        return;
    const auto map_all = [&] {
        return queue.enqueueMapBuffer(_buffer, blocking ? CL_TRUE : CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      _buffer.getInfo<CL_MEM_SIZE>());
    };
    _mapping = static_cast<uint8_t *>(call_driver(map_all, "map the tensor"));
    _mapping_queue = queue;
}

void CLTensorAllocator::unmap(cl::CommandQueue &queue)
{
    if (_mapping != nullptr)
        call_driver([&] { queue.enqueueUnmapMemObject(_buffer, std::exchange(_mapping, nullptr)); },
                    "unmap the tensor");
    _mapping_queue = cl::CommandQueue();
}

void CLTensorAllocator::adopt(const cl::Buffer &buffer)
{
    cl::Buffer held = buffer; // it may be the one that free() releases
    free();
    _buffer = std::move(held);
    _info.set_is_resizable(false);
}
} // namespace clfold
