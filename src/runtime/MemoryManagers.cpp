#include "arm_compute/runtime/MemoryManagerOnDemand.h"

#include "src/core/Require.h"
#include "src/opencl/Scratch.h"

namespace clfold
{
using detail::require;

void PoolManager::set_pools(const std::vector<cl::Buffer> &buffers)
{
    _pools.clear();
    for (const cl::Buffer &buffer : buffers)
    {
        Pool &pool = _pools.emplace_back();
        pool.buffer = buffer;
        pool.bytes = buffer() == nullptr ? 0 : buffer.getInfo<CL_MEM_SIZE>();
        pool.version = detail::new_version();
    }
}

PoolManager::Loan PoolManager::borrow()
{
    require(!_pools.empty(), "the memory manager has no pools: call populate() after the last configure()");
    for (Pool &pool : _pools)
        if (std::unique_lock lock(pool.mutex, std::try_to_lock); lock)
            return {pool.buffer, pool.bytes, pool.version, std::move(lock)};
    Pool &first = _pools.front();
    return {first.buffer, first.bytes, first.version, std::unique_lock(first.mutex)};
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
    std::vector<cl::Buffer> buffers(num_pools);
    if (const size_t bytes = _lifetimes->pool_bytes())
        std::generate(buffers.begin(), buffers.end(), [&] { return allocator.make_buffer(bytes); });
    _pools->set_pools(buffers);
}
} // namespace clfold
