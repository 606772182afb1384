#pragma once

#include "arm_compute/core/CL/ICLKernel.h"
#include "arm_compute/runtime/CL/ICLTuner.h"

namespace clfold
{
/** The context and the queue that tensors and functions use. Set it up before other threads use the library. */
class CLFOLD_API CLScheduler
{
public:
    static CLScheduler &get();

    /** Sets up on default_opencl_device(). If the scheduler is set up already, it only takes the tuner. */
    void default_init(ICLTuner *tuner = nullptr);
    /** Sets up on the caller's context with a new queue, likewise. */
    void default_init_with_context(const cl::Device &device, const cl::Context &context, ICLTuner *tuner = nullptr);
    /** Sets up on the caller's context and in-order queue, in place of any before. Null ones release those. */
    void init(const cl::Context &context, cl::CommandQueue queue, const cl::Device &device, ICLTuner *tuner = nullptr);
    bool is_initialised() const { return _queue() != nullptr; }

    /** Runs @p kernel on its whole window. */
    void enqueue(ICLKernel &kernel, bool flush = true);
    /** Waits for all that was enqueued. */
    void sync();
    /** An event that completes with all that was enqueued. */
    cl::Event enqueue_sync_event();

    cl::Context &context();
    cl::CommandQueue &queue();
    /** The context that queue() belongs to. */
    cl_context queue_context();
    GPUTarget target() const { return _target; }
    /** Later tensors and programs belong to @p context. Give set_queue() a queue of it too. */
    void set_context(const cl::Context &context);
    /** Within one context, what is enqueued on the new queue waits for what is on the old. */
    void set_queue(cl::CommandQueue queue);
    /** The tuner, if any, that configure() asks for each function's plan. */
    ICLTuner *tuner() const { return _tuner; }
    void set_tuner(ICLTuner *tuner) { _tuner = tuner; }

private:
    CLScheduler() = default;

    cl::CommandQueue _queue;
    /** The queue that set_queue() was given, and its context. */
    cl_command_queue _known_queue = nullptr;
    cl_context _known_context = nullptr;
    ICLTuner *_tuner = nullptr;
    GPUTarget _target = GPUTarget::UNKNOWN;
};
} // namespace clfold
