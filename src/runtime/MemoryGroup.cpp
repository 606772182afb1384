#include "arm_compute/runtime/MemoryGroup.h"

#include "src/core/Require.h"

#include <optional>

namespace clfold
{
struct MemoryGroup::State
{
    struct Member
    {
        CLTensor *tensor;
        std::weak_ptr<const void> lifetime;
        size_t number;
    };

    State() = default;
    State(const State &) = delete;
    State &operator=(const State &) = delete;
    ~State() { give_back(); }

    void give_back() noexcept
    {
        if (!loan)
            return;
        for (const Member &member : members)
            if (!member.lifetime.expired())
                member.tensor->allocator()->release_buffer();
        for (const size_t blob : blobs)
            loan->pool->blobs[blob].is_held = false;
        loan.reset();
    }

    std::vector<Member> members;
    std::vector<size_t> blobs;
    std::optional<PoolManager::Loan> loan;
    size_t scopes = 0;
};

void MemoryGroup::manage(CLTensor *tensor)
{
    CLTensorAllocator &allocator = *detail::not_null(tensor, "tensor").allocator();
    if (!_manager)
        return;
    detail::require(allocator.cl_data()() == nullptr,
                    "a tensor that has memory cannot be managed: call manage() before allocate()");
    _state = _state ? _state : std::make_shared<State>();
    const size_t number = _manager->lifetime_manager()->start_lifetime();
    allocator._ends_lifetime = [manager = _manager, group = std::weak_ptr(_state), number](size_t bytes) {
        if (!group.expired())
            manager->lifetime_manager()->end_lifetime(number, bytes);
        return !group.expired();
    };
    _state->members.push_back({tensor, tensor->lifetime(), number});
}

void MemoryGroup::acquire()
{
    if (!_state)
        return;
    auto &[members, blobs, loan, scopes] = *_state;
    if (scopes == 0)
    {
        const auto is_gone = [](const State::Member &member) { return member.lifetime.expired(); };
        members.erase(std::remove_if(members.begin(), members.end(), is_gone), members.end());
        blobs.clear();
        for (const State::Member &member : members)
            blobs.push_back(_manager->lifetime_manager()->blob_of(member.number));
        loan = _manager->pool_manager()->borrow(blobs);
        for (size_t n = 0; n < members.size(); ++n)
        {
            PoolManager::Blob &blob = loan->pool->blobs.at(blobs[n]);
            blob.is_held = true;
            members[n].tensor->allocator()->lend(blob.buffer, blob.version);
        }
    }
    ++scopes;
}

void MemoryGroup::release() noexcept
{
    if (_state && _state->scopes > 0 && --_state->scopes == 0)
        _state->give_back();
}
} // namespace clfold
