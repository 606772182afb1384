#pragma once

#include "arm_compute/core/CL/OpenCL.h"

namespace clfold::detail
{
/** A number that no buffer has had as its version before, and never 0. */
uint64_t new_version();

/** Where a split's partial results go. Its owner keeps the buffers alive. */
struct Workspace
{
    cl_mem buffer = nullptr;
    size_t offset = 0;
    /** Null if they are at the start of that buffer, as each further one costs a launch 0.3 us on NVIDIA's driver. */
    cl_mem counters = nullptr;
    /** As ICLTensor::buffer_version(). */
    uint64_t version = 0;
    /** Whether no tensor can lie in it. */
    bool is_own = false;
};

/** The library's own memory for splits: counters, which start at 0, and then room for partial results. */
class Scratch
{
public:
    Scratch() = default;
    Scratch(const cl::Context &context, uint64_t counter_bytes, uint64_t workspace_bytes);

    bool has_room(uint64_t counter_bytes, uint64_t workspace_bytes) const
    {
        return counter_bytes <= _counter_bytes && workspace_bytes <= _workspace_bytes;
    }
    /** Another, with room for what this one has too. */
    Scratch grown(const cl::Context &context, uint64_t counter_bytes, uint64_t workspace_bytes) const
    {
        return {context, std::max(counter_bytes, _counter_bytes), std::max(workspace_bytes, _workspace_bytes)};
    }
    Workspace workspace() const { return {_buffer(), static_cast<size_t>(_counter_bytes), nullptr, _version, true}; }
    /** Another's buffer, with these counters. */
    Workspace with_buffer(cl_mem buffer, size_t offset, uint64_t version) const
    {
        return {buffer, offset, _buffer(), version, false};
    }

private:
    cl::Buffer _buffer;
    uint64_t _counter_bytes = 0;
    uint64_t _workspace_bytes = 0;
    uint64_t _version = 0;
};
} // namespace clfold::detail
