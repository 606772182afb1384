#include "arm_compute/runtime/CL/CLStagedFunction.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "src/opencl/Driver.h"
#include "src/opencl/Pipeline.h"

namespace clfold
{
using namespace detail;

struct CLStagedFunction::Configuration
{
    Pipeline pipeline;
    Scratch scratch{};
    /** The caller's workspace, if it has given one. */
    cl::Buffer given{};
    size_t given_offset = 0;
    uint64_t given_version = 0;
};

void CLStagedFunction::run()
{
    enqueue(nullptr);
}

LaunchEvents CLStagedFunction::run_with_events()
{
    LaunchEvents events;
    enqueue(&events);
    return events;
}

const ExecutionPlan &CLStagedFunction::plan() const
{
    return configuration().pipeline.outline();
}

void CLStagedFunction::set_workspace(const cl::Buffer &buffer, size_t offset)
{
    Configuration &own = configuration();
    const uint64_t bytes = own.pipeline.workspace_bytes();
    require(buffer() != nullptr || bytes == 0, "the workspace is null, and needs ", bytes, " bytes");
    if (own.scratch.has_room(0, 1))
        own.scratch = Scratch(own.pipeline.request().context.context(), own.pipeline.counter_bytes(), 0);
    own.given = buffer;
    own.given_offset = offset;
    own.given_version = new_version();
}

void CLStagedFunction::configure_stages(Request request)
{
    if (ICLTuner *const tuner = CLScheduler::get().tuner())
        tuner->choose(request);
    auto made = std::make_shared<Configuration>(Configuration{Pipeline(request)});
    const uint64_t bytes = made->pipeline.workspace_bytes();
    if (_memory_manager)
        _memory_manager->lifetime_manager()->reserve(as_size(bytes));
    made->scratch = Scratch(request.context.context(), made->pipeline.counter_bytes(), _memory_manager ? 0 : bytes);
    _configuration = std::move(made);
}

void CLStagedFunction::describe_again()
{
    Pipeline &pipeline = configuration().pipeline;
    if (!pipeline.follow_tensors())
        pipeline.follow(pipeline.request().describe());
}

CLStagedFunction::Configuration &CLStagedFunction::configuration() const
{
    require(_configuration != nullptr, "the function is not configured");
    return *_configuration;
}

void CLStagedFunction::enqueue(LaunchEvents *events)
{
    CLScheduler &scheduler = CLScheduler::get();
    const cl::CommandQueue &queue = scheduler.queue();
    Configuration &own = configuration();
    Pipeline &pipeline = own.pipeline;
    pipeline.follow_tensors();
    require(scheduler.queue_context() == pipeline.request().context.context()(),
            "the scheduler's queue belongs to another OpenCL context than the one that was configured for");
    if (own.given() != nullptr)
        pipeline.enqueue(queue, own.scratch.with_buffer(own.given(), own.given_offset, own.given_version), events);
    else if (!_memory_manager || pipeline.plan().workspace_bytes == 0)
        pipeline.enqueue(queue, own.scratch.workspace(), events);
    else
    {
        const PoolManager::Loan loan = _memory_manager->pool_manager()->borrow();
        const PoolManager::Blob &blob = loan.pool->blobs.front();
        require(blob.bytes >= pipeline.workspace_bytes(), "the memory manager's pools are smaller than a workspace of ",
                pipeline.workspace_bytes(), " bytes: call populate() after the last configure()");
        pipeline.enqueue(queue, own.scratch.with_buffer(blob.buffer(), 0, blob.version), events);
    }
    call_driver([&] { CL_CALL(clFlush, queue()); }, "flush the queue");
}
} // namespace clfold
