#include "src/routines/Engine.h"

#include "src/opencl/Driver.h"

namespace clfold::routines
{
using namespace detail;

namespace
{
/** Forgetting plans costs little, as their programs stay. */
constexpr size_t most_prepared = 512;
/** Of 3 KiB each. */
constexpr size_t most_calls = 1024;
/** One for each queue in use. A driver keeps a buffer that is dropped until its launches are done. */
constexpr size_t most_scratch = 32;

struct Engines
{
    std::mutex mutex;
    std::map<std::pair<cl_context, cl_device_id>, std::shared_ptr<Engine>> all;
};

Engines &engines()
{
    // Never destroyed: at exit the driver may be gone already.
    static auto *const instance = new Engines();
    return *instance;
}

/** Equal for jobs that differ only in where their tensors start, if those lie alike against a vector's boundary. If
 *  lengths change, it leaves out all that goes with them. */
Signature key_of(const Job &job, uint64_t workspace_limit)
{
    Signature key;
    const bool changes = lengths_change(job);
    key.add(job.operation, workspace_limit, job.variant, job.activation, job.skipped, job.arithmetic, job.listed_extent,
            job.largest_k);
    key.add_list(job.frames.begin(), job.frames.size());
    for (const Axis &axis : job.axes)
        key.add(axis.largest, axis.longest(), axis.reduced);
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        const TensorInfo &info = job.tensors[operand];
        key.add(info.data_type());
        if (changes || !uses(job, operand))
            continue;
        key.add(info.offset_first_element_in_bytes() % vector_bytes);
        for (const Axis &axis : job.axes)
            key.add(axis.stride[operand]);
    }
    return key;
}
} // namespace

std::shared_ptr<Engine> Engine::of(const cl::CommandQueue &queue)
{
    auto *const context = ask<cl_context>(queue, CL_QUEUE_CONTEXT);
    auto *const device = ask<cl_device_id>(queue, CL_QUEUE_DEVICE);
    const std::lock_guard lock(engines().mutex);
    std::shared_ptr<Engine> &engine = engines().all[{context, device}];
    if (!engine)
        engine = std::make_shared<Engine>(cl::Context(context, true), cl::Device(device, true));
    return engine;
}

void Engine::forget_all()
{
    const std::lock_guard lock(engines().mutex);
    engines().all.clear();
}

void Engine::run(const Job &job, const Buffers &buffers, const Dispatch &dispatch, std::string_view call)
{
    const std::shared_ptr<Prepared> prepared = prepared_for(job, dispatch.workspace_limit);
    run(prepared.get(), job, buffers, dispatch);
    if (call.empty())
        return;
    const std::lock_guard lock(_mutex);
    if (_calls.size() >= most_calls)
        _calls.clear();
    _calls[std::string(call)] = std::make_shared<const KnownCall>(KnownCall{job, buffers, prepared});
}

bool Engine::run_again(std::string_view call, const Dispatch &dispatch)
{
    std::unique_lock lock(_mutex);
    const auto found = _calls.find(call);
    if (found == _calls.end())
        return false;
    const std::shared_ptr<const KnownCall> known = found->second;
    lock.unlock();
    run(known->prepared.get(), known->job, known->buffers, dispatch);
    return true;
}

void Engine::run(Prepared *prepared, const Job &job, const Buffers &buffers, const Dispatch &dispatch)
{
    const std::lock_guard lock(prepared->mutex);
    prepared->job = &job;
    Tensors tensors{};
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        if (uses(job, operand))
            prepared->tensors[operand].bind(job.tensors[operand], buffers[operand]);
        tensors[operand] = &prepared->tensors[operand];
    }
    if (!prepared->pipeline)
        prepared->pipeline.emplace(
            Request{_context, tensors, [prepared] { return *prepared->job; }, dispatch.workspace_limit});

    Pipeline &pipeline = *prepared->pipeline;
    pipeline.follow(job);
    LaunchEvents chain;
    Dispatch chained = dispatch;
    if (pipeline.workspace_bytes() > 0 && !dispatch.in_order && dispatch.events == nullptr)
        chained.events = &chain;
    if (pipeline.workspace_bytes() == 0)
        pipeline.enqueue(dispatch.queue, {}, dispatch.events);
    else
        run_in_scratch(pipeline, chained);
    CL_CALL(clFlush, dispatch.queue());
}

std::shared_ptr<Engine::Prepared> Engine::prepared_for(const Job &job, uint64_t workspace_limit)
{
    const Signature bytes = key_of(job, workspace_limit);
    const std::string_view key = bytes.view();
    const std::lock_guard lock(_mutex);
    if (const auto found = _prepared.find(key); found != _prepared.end())
        return found->second;
    if (_prepared.size() >= most_prepared)
        _prepared.clear();
    return _prepared[std::string(key)] = std::make_shared<Prepared>();
}

void Engine::run_in_scratch(Pipeline &pipeline, const Dispatch &dispatch)
{
    const auto is_free = [&](const LentScratch &lent) {
        return lent.last_use() == nullptr
                   ? lent.queue() == dispatch.queue()
                   : CL_INFO(cl_int, clGetEventInfo, lent.last_use(), CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE;
    };
    const uint64_t counter_bytes = pipeline.counter_bytes();
    const uint64_t bytes = dispatch.workspace == nullptr ? pipeline.workspace_bytes() : 0;
    const std::lock_guard lock(_mutex);
    auto lent = std::find_if(_scratch.begin(), _scratch.end(), is_free);
    if (lent == _scratch.end())
    {
        if (_scratch.size() >= most_scratch)
            _scratch.erase(_scratch.begin());
        lent = _scratch.insert(_scratch.end(), {{}, dispatch.queue, {}});
    }
    Scratch &scratch = lent->scratch;
    if (!scratch.has_room(counter_bytes, bytes))
        scratch = scratch.grown(_context.context(), counter_bytes, bytes);
    pipeline.enqueue(dispatch.queue,
                     dispatch.workspace == nullptr ? scratch.workspace()
                                                   : scratch.with_buffer(dispatch.workspace, 0, 0),
                     dispatch.events);
    if (lent->queue() != dispatch.queue())
        lent->queue = dispatch.queue;
    lent->last_use = dispatch.in_order ? cl::Event() : dispatch.events->last;
}
} // namespace clfold::routines
