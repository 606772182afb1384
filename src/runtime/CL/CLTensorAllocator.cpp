#include "arm_compute/runtime/CL/CLTensorAllocator.h"

#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "src/core/CL/CLError.h"

namespace clfold
{
using detail::call_driver;
using detail::require;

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
        require(buffer() != nullptr, "cannot import a null buffer");
        const size_t size = call_driver([&] { return buffer.getInfo<CL_MEM_SIZE>(); }, "import the buffer");
        require(size >= _info.total_size(), "cannot import a buffer of ", size, " bytes for a tensor of ",
                _info.total_size());
        adopt(buffer);
    };
    return detail::status_of(import);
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
