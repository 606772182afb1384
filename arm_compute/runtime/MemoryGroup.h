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
    /** Gives the tensors a pool's memory, until as many calls of release() on the same thread. */
    void acquire();
    void release() noexcept;

private:
    struct State;

    std::shared_ptr<IMemoryManager> _manager;
    /** Its tensors are managed for as long as this lives. */
    std::shared_ptr<State> _state;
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
