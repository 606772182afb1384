#include "arm_compute/runtime/MemoryManagerOnDemand.h"

#include "src/core/Require.h"
#include "src/opencl/Scratch.h"

namespace clfold
{
using detail::require;

void BlobLifetimeManager::reserve(size_t workspace_bytes)
{
    const std::lock_guard lock(_mutex);
    _workspace_bytes = std::max(_workspace_bytes, workspace_bytes);
}

size_t BlobLifetimeManager::start_lifetime()
{
    const std::lock_guard lock(_mutex);
    _lifetimes.push_back({++_clock});
    return _lifetimes.size() - 1;
}

void BlobLifetimeManager::end_lifetime(size_t tensor, size_t bytes)
{
    const std::lock_guard lock(_mutex);
    _lifetimes.at(tensor) = {_lifetimes.at(tensor).start, ++_clock, bytes};
}

std::vector<size_t> BlobLifetimeManager::assign_blobs()
{
    const std::lock_guard lock(_mutex);
    std::vector<Lifetime *> largest_first;
    for (Lifetime &lifetime : _lifetimes)
        if (lifetime.blob = 0; lifetime.end > 0)
            largest_first.push_back(&lifetime);
    std::stable_sort(largest_first.begin(), largest_first.end(),
                     [](const Lifetime *a, const Lifetime *b) { return a->bytes > b->bytes; });
    std::vector<size_t> sizes{_workspace_bytes};
    for (Lifetime *const own : largest_first)
    {
        size_t blob = 1;
        const auto is_in_the_way = [&](const Lifetime &other) {
            return other.blob == blob && other.start < own->end && own->start < other.end;
        };
        while (std::any_of(_lifetimes.begin(), _lifetimes.end(), is_in_the_way))
            ++blob;
        if ((own->blob = blob) == sizes.size())
            sizes.push_back(own->bytes);
    }
    return sizes;
}

size_t BlobLifetimeManager::blob_of(size_t tensor) const
{
    const std::lock_guard lock(_mutex);
    require(_lifetimes.at(tensor).end > 0, "a managed tensor is still live: call its allocate() after its last use");
    require(_lifetimes.at(tensor).blob > 0,
            "a managed tensor has no memory: call populate() after the last allocate()");
    return _lifetimes.at(tensor).blob;
}

void PoolManager::set_pools(std::vector<std::vector<Blob>> pools)
{
    _pools.clear();
    for (std::vector<Blob> &blobs : pools)
        _pools.emplace_back(std::make_shared<Pool>())->blobs = std::move(blobs);
}

PoolManager::Loan PoolManager::borrow(const std::vector<size_t> &blobs)
{
    require(!_pools.empty(), "the memory manager has no pools: call populate() after the last configure()");
    std::shared_ptr<Pool> busy;
    for (const std::shared_ptr<Pool> &pool : _pools)
    {
        std::unique_lock lock(pool->mutex, std::try_to_lock);
        if (!lock)
            busy = pool;
        else if (std::none_of(blobs.begin(), blobs.end(), [&](size_t n) { return pool->blobs.at(n).is_held; }))
            return {pool, std::move(lock)};
    }
    require(busy != nullptr, "other memory groups of this thread hold the same memory in all ", _pools.size(),
            " pools: release one, or populate() with more");
    return {busy, std::unique_lock(busy->mutex)};
}

MemoryManagerOnDemand::MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetimes,
                                             std::shared_ptr<IPoolManager> pools)
    : _lifetimes(std::move(lifetimes)), _pools(std::move(pools))
{
    require(_lifetimes && _pools, "a memory manager needs a lifetime manager and a pool manager");
}

void MemoryManagerOnDemand::populate(IAllocator &allocator, size_t num_pools)
{
    require(num_pools > 0, "a memory manager needs at least 1 pool, not 0");
    std::vector<std::vector<PoolManager::Blob>> pools(num_pools);
    for (const size_t bytes : _lifetimes->assign_blobs())
        for (std::vector<PoolManager::Blob> &blobs : pools)
            blobs.push_back({bytes == 0 ? cl::Buffer() : allocator.make_buffer(bytes), bytes, detail::new_version()});
    _pools->set_pools(std::move(pools));
}
} // namespace clfold
