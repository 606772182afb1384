#pragma once

#include "src/opencl/BufferTensor.h"
#include "src/opencl/Pipeline.h"
#include "src/routines/Signature.h"

#include <mutex>

namespace clfold::routines
{
using Buffers = std::array<cl_mem, detail::OPERANDS>;

/** Where and how a job is enqueued. */
struct Dispatch
{
    cl::CommandQueue &queue;
    bool in_order;
    /** The caller's, or null. */
    cl_mem workspace;
    uint64_t workspace_limit;
    /** Null unless they are wanted. */
    LaunchEvents *events;
};

/** What the C routines keep for one device of one context: programs, plans and scratch memory. Safe from any thread. */
class Engine
{
public:
    /** An engine holds its context, so no later context can have the same handle. */
    static std::shared_ptr<Engine> of(const cl::CommandQueue &queue);
    static void forget_all();

    Engine(const cl::Context &context, const cl::Device &device) : _context(context, device) {}

    const CLCompileContext &context() const { return _context; }

    /** Checks the buffers, enqueues the job and flushes. Unless it is empty, @p call then stands for both. */
    void run(const detail::Job &job, const Buffers &buffers, const Dispatch &dispatch, std::string_view call);
    /** The same for a call that has been run, which spares describing it. Returns whether it is one. */
    bool run_again(std::string_view call, const Dispatch &dispatch);

private:
    /** A kernel's arguments are set by one thread at a time. */
    struct Prepared
    {
        std::mutex mutex;
        /** That of the call in progress. */
        const detail::Job *job = nullptr;
        std::array<detail::BufferTensor, detail::OPERANDS> tensors;
        std::optional<detail::Pipeline> pipeline;
    };

    struct KnownCall
    {
        detail::Job job;
        Buffers buffers;
        std::shared_ptr<Prepared> prepared;
    };

    /** On a queue that is in order it needs no event, which would cost a small call a third more. */
    struct LentScratch
    {
        detail::Scratch scratch;
        cl::CommandQueue queue;
        cl::Event last_use;
    };

    std::shared_ptr<Prepared> prepared_for(const detail::Job &job, uint64_t workspace_limit);
    void run(Prepared *prepared, const detail::Job &job, const Buffers &buffers, const Dispatch &dispatch);
    void run_in_scratch(detail::Pipeline &pipeline, const Dispatch &dispatch);

    CLCompileContext _context;
    std::mutex _mutex;
    std::map<std::string, std::shared_ptr<Prepared>, std::less<>> _prepared;
    std::map<std::string, std::shared_ptr<const KnownCall>, std::less<>> _calls;
    std::vector<LentScratch> _scratch;
};
} // namespace clfold::routines
