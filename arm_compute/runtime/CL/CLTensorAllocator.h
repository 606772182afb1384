#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/TensorInfo.h"

namespace clfold
{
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

    /** Allocates info().total_size() bytes in the scheduler's context. */
    void allocate();
    /** Uses the caller's buffer, which must hold info().total_size() bytes. */
    Status import_memory(const cl::Buffer &buffer);
    /** Unmaps and releases the buffer. */
    void free() noexcept;

    const cl::Buffer &cl_data() const { return _buffer; }
    /** The mapped memory, or null. */
    uint8_t *data() const { return _mapping; }
    void map(cl::CommandQueue &queue, bool blocking);
    void unmap(cl::CommandQueue &queue);

private:
    void adopt(const cl::Buffer &buffer);

    TensorInfo _info;
    cl::Buffer _buffer;
    uint8_t *_mapping = nullptr;
    cl::CommandQueue _mapping_queue;
};
} // namespace clfold
