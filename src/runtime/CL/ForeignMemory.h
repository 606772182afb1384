#pragma once

#include "arm_compute/core/CL/OpenCL.h"

#include <memory>

namespace clfold::detail
{
/** Memory that cl_arm_import_memory has wrapped as a buffer of the scheduler's context. Drivers before version 1.1.0 of
 *  that extension let only kernels touch such a buffer, so the host reaches the memory itself. */
class ForeignMemory
{
public:
    /** Returns @p held, which the caller is about to give up, if that is this very memory. */
    static std::shared_ptr<ForeignMemory> on_host(void *memory, size_t bytes,
                                                  const std::shared_ptr<ForeignMemory> &held);
    static std::shared_ptr<ForeignMemory> in_dma_buf(int descriptor, size_t bytes);

    explicit ForeignMemory(size_t bytes) : _bytes(bytes) {}
    ForeignMemory(const ForeignMemory &) = delete;
    ForeignMemory &operator=(const ForeignMemory &) = delete;
    ~ForeignMemory();

    const cl::Buffer &buffer() const { return _buffer; }
    /** Waits for the queue. */
    void *map(cl::CommandQueue &queue) const;
    void unmap(void *mapping) const noexcept;

private:
    size_t _bytes;
    cl::Buffer _buffer;
    void *_host = nullptr;
    int _descriptor = -1;
};
} // namespace clfold::detail
