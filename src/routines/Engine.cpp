#include "src/routines/Engine.h"

#include "src/opencl/CLError.h"

namespace clfold::routines
{
using namespace detail;

namespace
{
/** Forgetting plans costs little, as their programs stay. */
constexpr size_t most_prepared = 512;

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

/** Equal for jobs that differ only in where their tensors start, if those lie alike against a vector's boundary. */
std::string key_of(const Job &job, uint64_t workspace_limit)
{
    std::string key(job.operation->name);
    const auto add = [&](const auto &...values) {
        (key.append(reinterpret_cast<const char *>(&values), sizeof(values)), ...);
    };
    static_assert(std::has_unique_object_representations_v<Variant>, "padding would make equal keys differ");
    add(workspace_limit, job.variant, job.skipped, job.arithmetic, job.ignores_nan, job.listed_extent, job.scalars);
    for (const Axis &axis : job.axes)
        add(axis.length, axis.stride, axis.reduced);
    for (const TensorInfo &info : job.tensors)
        add(info.data_type(), info.tensor_shape(), info.strides_in_bytes(),
            info.offset_first_element_in_bytes() % vector_bytes);
    return key;
}
} // namespace

std::shared_ptr<Engine> Engine::of(const cl::CommandQueue &queue)
{
    const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
    const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
    const std::lock_guard lock(engines().mutex);
    std::shared_ptr<Engine> &engine = engines().all[{context(), device()}];
    if (!engine)
        engine = std::make_shared<Engine>(context, device);
    return engine;
}

void Engine::forget_all()
{
    const std::lock_guard lock(engines().mutex);
    engines().all.clear();
}

void Engine::run(const Job &job, const Buffers &buffers, const cl::Buffer &workspace, uint64_t workspace_limit,
                 cl::CommandQueue &queue, cl::Event *done)
{
    const std::shared_ptr<Prepared> prepared = prepared_for(job, workspace_limit);
    const std::lock_guard lock(prepared->mutex);
    // The caller's buffers are not held past the call, however it ends.
    const auto unbind = [](Prepared *held) {
        for (BufferTensor &tensor : held->tensors)
            tensor.bind({}, {});
    };
    const std::unique_ptr<Prepared, decltype(unbind)> bound(prepared.get(), unbind);
    Tensors tensors{};
    for (size_t operand = 0; operand < OPERANDS; ++operand)
    {
        prepared->tensors[operand].bind(job.tensors[operand], buffers[operand]);
        tensors[operand] = &prepared->tensors[operand];
    }
    if (!prepared->pipeline)
        prepared->pipeline.emplace(Request{_context, tensors, [job] { return job; }, workspace_limit});

    Pipeline &pipeline = *prepared->pipeline;
    if (job.listed_extent == 0) // else the job does not say where its rows are
        check_buffers(pipeline.task());
    cl::Event last;
    if (pipeline.task().plan.workspace_bytes == 0)
        pipeline.enqueue(queue, {workspace, 0}, done == nullptr ? nullptr : &last);
    else if (workspace() == nullptr)
        last = run_in_scratch(pipeline, queue);
    else
    {
        check_workspace(pipeline.task(), {workspace, 0});
        pipeline.enqueue(queue, {workspace, 0}, &last);
    }
    if (done != nullptr)
        *done = last;
    queue.flush();
}

std::shared_ptr<Engine::Prepared> Engine::prepared_for(const Job &job, uint64_t workspace_limit)
{
    const std::string key = key_of(job, workspace_limit);
    const std::lock_guard lock(_mutex);
    if (_prepared.size() >= most_prepared)
        _prepared.clear();
    std::shared_ptr<Prepared> &prepared = _prepared[key];
    if (!prepared)
        prepared = std::make_shared<Prepared>();
    return prepared;
}

cl::Event Engine::run_in_scratch(Pipeline &pipeline, cl::CommandQueue &queue)
{
    const bool in_order = (queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    const auto is_free = [&](const Scratch &scratch) {
        return (in_order && scratch.last_queue() == queue()) ||
               scratch.last_use.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE;
    };
    const uint64_t bytes = pipeline.task().plan.workspace_bytes;
    const std::lock_guard lock(_mutex);
    cl::Buffer buffer;
    if (const auto free = std::find_if(_scratch.begin(), _scratch.end(), is_free); free != _scratch.end())
    {
        buffer = free->buffer;
        _scratch.erase(free);
    }
    if (buffer() == nullptr || buffer.getInfo<CL_MEM_SIZE>() < bytes)
        buffer = allocate_scratch(_context.context(), bytes);
    cl::Event done;
    pipeline.enqueue(queue, {buffer, 0}, &done);
    _scratch.push_back({buffer, queue, done});
    return done;
}
} // namespace clfold::routines
