#include "arm_compute/runtime/CL/CLTensorAllocator.h"

#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "src/describe/TensorChecks.h"
#include "src/opencl/Driver.h"
#include "src/opencl/Scratch.h"
#include "src/runtime/CL/ForeignMemory.h"

namespace clfold
{
using detail::call_driver;
using detail::require;

namespace
{
size_t size_of(const cl::Buffer &buffer)
{
    require(buffer() != nullptr, "cannot import a null buffer");
    return call_driver([&] { return detail::ask<size_t>(buffer, CL_MEM_SIZE); }, "import the buffer");
}

void lay_out_from(TensorInfo &info, size_t offset, size_t total_bytes)
{
    info.init(info.tensor_shape(), info.num_channels(), info.data_type(), info.strides_in_bytes(), offset, total_bytes);
}
} // namespace

CLTensorAllocator &CLTensorAllocator::operator=(CLTensorAllocator &&other) noexcept
{
    if (this == &other)
        return *this;
    free();
    _info = std::exchange(other._info, {});
    _placed_from = std::exchange(other._placed_from, std::nullopt);
    _placed_at = other._placed_at;
    _ends_lifetime = nullptr; // its group has lost the other
    _origin = std::exchange(other._origin, Origin::None);
    _foreign = std::move(other._foreign);
    _version = std::exchange(other._version, 0);
    std::swap(_buffer(), other._buffer());
    std::swap(_mapping, other._mapping);
    std::swap(_mapping_queue(), other._mapping_queue());
    return *this;
}

void CLTensorAllocator::init(const TensorInfo &info, size_t /*alignment*/)
{
    _info = info;
    _info.set_is_resizable(_buffer() == nullptr);
    _placed_from.reset();
    _origin = Origin::None;
}

void CLTensorAllocator::allocate()
{
    require(_info.num_dimensions() > 0 && _info.element_size() > 0, "cannot allocate a tensor of shape ",
            _info.tensor_shape(), " and type ", _info.data_type(), ": give it both first");
    require(_origin != Origin::Imported, "the tensor holds imported memory: call free() before allocate()");
    const size_t bytes = std::max<size_t>(described().total_size(), 1); // OpenCL has no empty buffers
    if (_ends_lifetime && _ends_lifetime(bytes))
    {
        _info.set_is_resizable(false);
        return;
    }
    CLKernelLibrary &library = CLKernelLibrary::get();
    if (_origin == Origin::Allocated && size_of(_buffer) == bytes &&
        detail::ask<cl_context>(_buffer, CL_MEM_CONTEXT) == library.context()())
        return;
    const auto create = [&] {
        const cl::Device &device = library.get_device();
        const cl_ulong largest = detail::ask<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        require(bytes <= largest, "cannot allocate ", bytes, " bytes for a tensor of shape ", _info.tensor_shape(),
                ": the device's largest buffer has ", largest);
        // Where the host and the device share memory, this makes map() free of copies.
        const cl_mem_flags mappable =
            detail::ask<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE ? CL_MEM_ALLOC_HOST_PTR : 0;
        return detail::make_buffer(library.context(), CL_MEM_READ_WRITE | mappable, bytes);
    };
    adopt(call_driver(create, "allocate ", bytes, " bytes"), Origin::Allocated);
}

Status CLTensorAllocator::import_memory(const cl::Buffer &buffer)
{
    const auto import = [&] {
        check_holds(size_of(buffer));
        adopt(buffer, Origin::Imported);
    };
    return detail::status_of(import);
}

Status CLTensorAllocator::import_memory(const cl::Buffer &buffer, size_t offset)
{
    const auto import = [&] {
        TensorInfo placed = _info;
        lay_out_from(placed, offset, size_of(buffer));
        detail::check_readable(placed, "the imported tensor");
        adopt(buffer, Origin::Imported);
        _placed_from = std::exchange(_info, placed.set_is_resizable(false));
        _placed_at = {offset, _info.total_size()};
    };
    return detail::status_of(import);
}

Status CLTensorAllocator::import_host_memory(void *memory, size_t bytes)
{
    return import_foreign(bytes, [&] { return detail::ForeignMemory::on_host(memory, bytes, _foreign); });
}

Status CLTensorAllocator::import_dma_buf(int descriptor, size_t bytes)
{
    return import_foreign(bytes, [&] { return detail::ForeignMemory::in_dma_buf(descriptor, bytes); });
}

template <typename Import>
Status CLTensorAllocator::import_foreign(size_t bytes, Import import)
{
    const auto take = [&] {
        check_holds(bytes);
        std::shared_ptr<detail::ForeignMemory> foreign = import();
        adopt(foreign->buffer(), Origin::Imported);
        _foreign = std::move(foreign);
    };
    return detail::status_of(take);
}

void CLTensorAllocator::lend(const cl::Buffer &buffer, uint64_t version)
{
    _buffer = buffer;
    _version = version;
}

void CLTensorAllocator::release_buffer() noexcept
{
    if (_mapping != nullptr && _foreign)
        _foreign->unmap(std::exchange(_mapping, nullptr));
    else if (_mapping != nullptr)
        clEnqueueUnmapMemObject(_mapping_queue(), _buffer(), std::exchange(_mapping, nullptr), 0, nullptr, nullptr);
    if (_buffer() != nullptr)
        clReleaseMemObject(std::exchange(_buffer(), nullptr));
    _foreign.reset();
    _version = 0;
}

void CLTensorAllocator::free() noexcept
{
    release_buffer();
    _info = described().set_is_resizable(true);
    _placed_from.reset();
    _origin = Origin::None;
}

void CLTensorAllocator::map(cl::CommandQueue &queue, bool blocking)
{
    require(_buffer() != nullptr, "cannot map the tensor: it is not allocated");
    if (_mapping != nullptr)
        return;
    const auto map_all = [&] {
        if (_foreign)
            return _foreign->map(queue);
        return CL_VALUE(clEnqueueMapBuffer, queue(), _buffer(), blocking ? 1U : 0U,
                        cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}, 0U, size_of(_buffer), 0U, nullptr, nullptr);
    };
    _mapping = static_cast<uint8_t *>(call_driver(map_all, "map the tensor"));
    _mapping_queue = queue;
}

void CLTensorAllocator::unmap(cl::CommandQueue &queue)
{
    if (_mapping != nullptr && _foreign)
        _foreign->unmap(std::exchange(_mapping, nullptr));
    else if (_mapping != nullptr)
        call_driver(
            [&] {
                CL_CALL(clEnqueueUnmapMemObject, queue(), _buffer(), std::exchange(_mapping, nullptr), 0, nullptr,
                        nullptr);
            },
            "unmap the tensor");
    _mapping_queue = cl::CommandQueue();
}

TensorInfo CLTensorAllocator::described() const
{
    if (!_placed_from || _placed_at != std::pair{_info.offset_first_element_in_bytes(), _info.total_size()})
        return _info;
    TensorInfo info = *_placed_from;
    if (!detail::same_layout(info, _info)) // it was given other lengths
        info.init(_info.tensor_shape(), _info.num_channels(), _info.data_type(), _info.strides_in_bytes(),
                  info.offset_first_element_in_bytes(), info.total_size());
    for (size_t d = 0; d < MAX_DIMS; ++d)
        info.set_largest_length(d, std::max(info.largest_length(d), _info.largest_length(d)));
    return info.set_data_type(_info.data_type())
        .set_quantization_info(_info.quantization_info())
        .set_data_layout(_info.data_layout());
}

void CLTensorAllocator::check_holds(size_t bytes) const
{
    const size_t needed = described().total_size();
    require(bytes >= needed, "cannot import a buffer of ", bytes, " bytes for a tensor of ", needed);
}

void CLTensorAllocator::adopt(const cl::Buffer &buffer, Origin origin)
{
    // It may be the one that free() releases.
    cl::Buffer held = buffer;
    std::shared_ptr<detail::ForeignMemory> foreign = buffer() == _buffer() ? _foreign : nullptr;
    free();
    _foreign = std::move(foreign);
    _origin = origin;
    _version = detail::new_version();
    _buffer = std::move(held);
    _info.set_is_resizable(false);
}
} // namespace clfold
