#pragma once

#include "arm_compute/core/Api.h"

#include <atomic>
#include <cstddef>

namespace clfold
{
/** Learns how large a pool must be. A workspace lives only while its function runs, so the largest decides. */
class BlobLifetimeManager
{
public:
    void reserve(size_t bytes)
    {
        for (size_t seen = _bytes; seen < bytes && !_bytes.compare_exchange_weak(seen, bytes);)
        {}
    }
    size_t pool_bytes() const { return _bytes; }

private:
    std::atomic<size_t> _bytes{0};
};

using ILifetimeManager = BlobLifetimeManager;
} // namespace clfold
