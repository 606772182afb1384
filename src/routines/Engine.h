#pragma once

#include "src/opencl/BufferTensor.h"
#include "src/opencl/Pipeline.h"

#include <mutex>

namespace clfold::routines
{
using Buffers = std::array<cl::Buffer, detail::OPERANDS>;

/** What the C routines keep for one device of one context: programs, plans and scratch memory. Safe from any thread. */
class Engine
{
public:
    /** An engine holds its context, so no later context can have the same handle. */
    static std::shared_ptr<Engine> of(const cl::CommandQueue &queue);
    static void forget_all();

    Engine(const cl::Context &context, const cl::Device &device) : _context(context, device) {}

    const CLCompileContext &context() const { return _context; }

    /** Checks the buffers and enqueues the job, in the caller's workspace unless that is null. @p done may be null. */
    void run(const detail::Job &job, const Buffers &buffers, const cl::Buffer &workspace, uint64_t workspace_limit,
             cl::CommandQueue &queue, cl::Event *done);

private:
    /** A kernel's arguments are set by one thread at a time. */
    struct Prepared
    {
        std::mutex mutex;
        std::array<detail::BufferTensor, detail::OPERANDS> tensors;
        std::optional<detail::Pipeline> pipeline;
    };

    struct Scratch
    {
        cl::Buffer buffer;
        cl::CommandQueue last_queue;
        cl::Event last_use;
    };

    std::shared_ptr<Prepared> prepared_for(const detail::Job &job, uint64_t workspace_limit);
    cl::Event run_in_scratch(detail::Pipeline &pipeline, cl::CommandQueue &queue);

    CLCompileContext _context;
    std::mutex _mutex;
    std::map<std::string, std::shared_ptr<Prepared>> _prepared;
    std::vector<Scratch> _scratch;
};
} // namespace clfold::routines
