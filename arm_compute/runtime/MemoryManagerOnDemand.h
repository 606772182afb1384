#pragma once

#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/IAllocator.h"
#include "arm_compute/runtime/PoolManager.h"

#include <memory>

namespace clfold
{
/** Lets the functions that are made with it share their workspaces, and its memory groups their tensors. */
class CLFOLD_API MemoryManagerOnDemand
{
public:
    MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetimes, std::shared_ptr<IPoolManager> pools);

    /** Call it after the last configure(), with a pool for each thread that runs functions. */
    void populate(IAllocator &allocator, size_t num_pools);
    /** Releases the pools. */
    void clear() { _pools->set_pools({}); }

    ILifetimeManager *lifetime_manager() { return _lifetimes.get(); }
    IPoolManager *pool_manager() { return _pools.get(); }

private:
    std::shared_ptr<ILifetimeManager> _lifetimes;
    std::shared_ptr<IPoolManager> _pools;
};
} // namespace clfold
