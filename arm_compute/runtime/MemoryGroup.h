#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/IMemoryManager.h"

namespace clfold
{
/** An app's intermediate tensors, which have memory only while the group is acquired. A tensor is live from manage() to
 *  its allocate(), and those that are never live together share memory. With no manager, allocate() allocates. */
class CLFOLD_API MemoryGroup
{
public:
    MemoryGroup(std::shared_ptr<IMemoryManager> manager = nullptr) : _manager(std::move(manager)) {}

    void manage(CLTensor *tensor);
    /** Gives the tensors a pool's memory, until release() on the same thread. */
    void acquire();
    void release() noexcept;

private:
    struct Member
    {
        CLTensor *tensor;
        std::weak_ptr<const void> lifetime;
        size_t number;
    };

    std::shared_ptr<IMemoryManager> _manager;
    std::vector<Member> _members;
    std::unique_lock<std::recursive_mutex> _pool;
};

/** Holds a group's memory while it lives. */
class MemoryGroupResourceScope
{
public:
    explicit MemoryGroupResourceScope(MemoryGroup &group) : _group(group) { _group.acquire(); }
    MemoryGroupResourceScope(const MemoryGroupResourceScope &) = delete;
    MemoryGroupResourceScope &operator=(const MemoryGroupResourceScope &) = delete;
    ~MemoryGroupResourceScope() { _group.release(); }

private:
    MemoryGroup &_group;
};
} // namespace clfold
