#include "arm_compute/runtime/MemoryGroup.h"

#include "src/core/Require.h"

namespace clfold
{
void MemoryGroup::manage(CLTensor *tensor)
{
    CLTensorAllocator &allocator = *detail::not_null(tensor, "tensor").allocator();
    if (!_manager)
        return;
    detail::require(allocator.cl_data()() == nullptr,
                    "a tensor that has memory cannot be managed: call manage() before allocate()");
    const size_t number = _manager->lifetime_manager()->start_lifetime();
    allocator._ends_lifetime = [manager = _manager, number](size_t bytes) {
        manager->lifetime_manager()->end_lifetime(number, bytes);
    };
    _members.push_back({tensor, tensor->lifetime(), number});
}

void MemoryGroup::acquire()
{
    if (_members.empty() || _pool)
        return;
    PoolManager::Loan loan = _manager->pool_manager()->borrow();
    for (const Member &member : _members)
        if (!member.lifetime.expired())
        {
            const PoolManager::Blob &blob = loan.blobs.at(_manager->lifetime_manager()->blob_of(member.number));
            member.tensor->allocator()->lend(blob.buffer, blob.version);
        }
    _pool = std::move(loan.lock);
}

void MemoryGroup::release() noexcept
{
    for (const Member &member : _members)
        if (!member.lifetime.expired())
            member.tensor->allocator()->release_buffer();
    _pool = {};
}
} // namespace clfold
