#pragma once

#include "arm_compute/core/Api.h"

#include <cstddef>
#include <mutex>
#include <vector>

namespace clfold
{
/** Learns what buffers, or blobs, a pool needs. The first is for workspaces, which live only while their functions run,
 *  so the largest decides. Managed tensors that are never live together share each of the others. */
class CLFOLD_API BlobLifetimeManager
{
public:
    void reserve(size_t workspace_bytes);
    /** Returns the tensor's number. */
    size_t start_lifetime();
    void end_lifetime(size_t tensor, size_t bytes);

    /** Gives each tensor a blob, and returns the blobs' sizes. */
    std::vector<size_t> assign_blobs();
    /** Throws if the tensor has none. */
    size_t blob_of(size_t tensor) const;

private:
    struct Lifetime
    {
        size_t start = 0;
        /** 0 while it is live. */
        size_t end = 0;
        size_t bytes = 0;
        size_t blob = 0;
    };

    mutable std::mutex _mutex;
    size_t _workspace_bytes = 0;
    size_t _clock = 0;
    std::vector<Lifetime> _lifetimes;
};

using ILifetimeManager = BlobLifetimeManager;
} // namespace clfold
