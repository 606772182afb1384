#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/TensorInfo.h"

#include <functional>
#include <optional>

namespace clfold
{
namespace detail
{
class ForeignMemory;
}

/** A tensor's info and its buffer. */
class CLFOLD_API CLTensorAllocator
{
public:
    CLTensorAllocator() = default;
    CLTensorAllocator(const CLTensorAllocator &) = delete;
    CLTensorAllocator &operator=(const CLTensorAllocator &) = delete;
    CLTensorAllocator(CLTensorAllocator &&other) noexcept { *this = std::move(other); }
    CLTensorAllocator &operator=(CLTensorAllocator &&other) noexcept;
    ~CLTensorAllocator() { free(); }

    /** Sets the info. Every OpenCL buffer is aligned for any type, so @p alignment is not used. */
    void init(const TensorInfo &info, size_t alignment = 0);
    TensorInfo &info() { return _info; }

    /** Allocates info().total_size() bytes in the scheduler's context. A second call keeps the buffer and its data.
     *  After an import, call free() or init() first. */
    void allocate();
    /** Uses the caller's buffer, from the offset that the tensor was described with. It must hold the total size. */
    Status import_memory(const cl::Buffer &buffer);
    /** Uses the caller's buffer, with the first element @p offset bytes into it. The strides stay, so this can be
     *  called before each run() with no new configure(). */
    Status import_memory(const cl::Buffer &buffer, size_t offset);
    /** Wraps host memory, or a dma_buf, with no copy. The device needs cl_arm_import_memory of that kind, and the
     *  memory must outlive the tensor's use of it. Host memory starts on a line of the device's cache, shares no page
     *  with another import, and is not written while the device reads any of it. */
    Status import_host_memory(void *memory, size_t bytes);
    Status import_dma_buf(int descriptor, size_t bytes);
    /** Unmaps and releases the buffer. */
    void free() noexcept;

    const cl::Buffer &cl_data() const { return _buffer; }
    /** As ICLTensor::buffer_version(). */
    uint64_t version() const { return _version; }
    /** The mapped memory, or null. */
    uint8_t *data() const { return _mapping; }
    void map(cl::CommandQueue &queue, bool blocking);
    void unmap(cl::CommandQueue &queue);

private:
    friend class MemoryGroup;

    /** Where the buffer for the present info came from. */
    enum class Origin
    {
        None,
        Allocated,
        Imported
    };

    /** The info, without the offset that an import gave it. */
    TensorInfo described() const;
    void check_holds(size_t bytes) const;
    template <typename Import>
    Status import_foreign(size_t bytes, Import import);
    void adopt(const cl::Buffer &buffer, Origin origin);
    void lend(const cl::Buffer &buffer, uint64_t version);
    void release_buffer() noexcept;

    TensorInfo _info;
    /** What it was before that offset. */
    std::optional<TensorInfo> _placed_from;
    /** The offset and the total size that such an import gave it. */
    std::pair<size_t, size_t> _placed_at;
    /** Of a managed tensor: what allocate() does with its size. False once its group is gone. */
    std::function<bool(size_t)> _ends_lifetime;
    Origin _origin = Origin::None;
    std::shared_ptr<detail::ForeignMemory> _foreign;
    cl::Buffer _buffer;
    uint64_t _version = 0;
    uint8_t *_mapping = nullptr;
    cl::CommandQueue _mapping_queue;
};
} // namespace clfold
