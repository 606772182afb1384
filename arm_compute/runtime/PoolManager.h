#pragma once

#include "arm_compute/core/CL/OpenCL.h"

#include <deque>
#include <mutex>

namespace clfold
{
/** Lends each pool to one function at a time, while it enqueues. The queue's order keeps their uses apart. */
class CLFOLD_API PoolManager
{
public:
    struct Loan
    {
        const cl::Buffer &buffer;
        size_t bytes;
        /** As ICLTensor::buffer_version(). */
        uint64_t version;
        std::unique_lock<std::mutex> lock;
    };

    /** Takes these pools in place of any before. No function may be running. */
    void set_pools(const std::vector<cl::Buffer> &buffers);
    size_t num_pools() const { return _pools.size(); }
    /** A free pool; waits if there is none. Throws if there are no pools at all. */
    Loan borrow();

private:
    struct Pool
    {
        cl::Buffer buffer;
        size_t bytes = 0;
        uint64_t version = 0;
        std::mutex mutex;
    };
    std::deque<Pool> _pools;
};

using IPoolManager = PoolManager;
} // namespace clfold
