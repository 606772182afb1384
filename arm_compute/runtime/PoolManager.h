#pragma once

#include "arm_compute/core/CL/OpenCL.h"

#include <memory>
#include <mutex>

namespace clfold
{
/** Lends each pool to one thread at a time, while it enqueues. The queue's order keeps their uses apart. */
class CLFOLD_API PoolManager
{
public:
    struct Blob
    {
        cl::Buffer buffer;
        size_t bytes = 0;
        /** As ICLTensor::buffer_version(). */
        uint64_t version = 0;
        bool is_held = false;
    };
    struct Pool
    {
        std::vector<Blob> blobs;
        std::recursive_mutex mutex;
    };
    /** It outlasts a change of the pools. */
    struct Loan
    {
        std::shared_ptr<Pool> pool;
        std::unique_lock<std::recursive_mutex> lock;
    };

    /** Takes these pools in place of any before. No function may be running. */
    void set_pools(std::vector<std::vector<Blob>> pools);
    size_t num_pools() const { return _pools.size(); }
    /** A pool that no other thread has, and in which no group holds these @p blobs. It waits for one, or throws if
     *  that could never end. */
    Loan borrow(const std::vector<size_t> &blobs = {});

private:
    std::vector<std::shared_ptr<Pool>> _pools;
};

using IPoolManager = PoolManager;
} // namespace clfold
