#include "src/runtime/CL/PlanSearch.h"

#include "src/describe/TensorChecks.h"
#include "src/opencl/BufferTensor.h"
#include "src/opencl/Driver.h"
#include "src/opencl/Pipeline.h"
#include "src/plan/Planner.h"
#include "src/runtime/CL/Timing.h"

namespace clfold::detail
{
namespace
{
/** Smaller gains are within the noise. */
constexpr double real_gain = 1.03;

/** Runs a job's plans on tensors of its own. */
class Trial
{
public:
    Trial(const CLCompileContext &context, const Job &job)
        : _context(context), _job(job), _queue(make_queue(context.context(), context.get_device()))
    {
        for (size_t operand = 0; operand < OPERANDS; ++operand)
        {
            if (!uses(job, operand))
                continue;
            // The same layout, from as far past a vector's boundary.
            TensorInfo info = job.tensors[operand];
            const size_t offset = info.offset_first_element_in_bytes() % vector_bytes;
            info.init(info.tensor_shape(), info.num_channels(), info.data_type(), info.strides_in_bytes(), offset,
                      offset + span_bytes(info));
            _job.tensors[operand] = info;
            _buffers[operand] = allocate_scratch(context.context(), info.total_size());
            _tensors[operand].bind(info, _buffers[operand]());
            _pointers[operand] = &_tensors[operand];
            fill(operand);
        }
    }

    /** A plan that is ready to run. */
    struct Candidate
    {
        Pipeline pipeline;
        Scratch scratch;
    };

    Candidate build(const Choices &choices)
    {
        Candidate candidate{Pipeline({_context, _pointers, [this] { return _job; }, UINT64_MAX, choices}), {}};
        const Pipeline &pipeline = candidate.pipeline;
        candidate.scratch = Scratch(_context.context(), pipeline.counter_bytes(), pipeline.workspace_bytes());
        return candidate;
    }

    double time(Candidate &candidate)
    {
        return microseconds_per_call(_queue, [&] { run(candidate); });
    }

    /** The first candidate's results become the ones that later candidates must give. */
    bool gives_same_results(Candidate &candidate)
    {
        fill(OUTPUT);
        run(candidate);
        const BufferTensor &output = _tensors[OUTPUT];
        if (_expected() == nullptr)
        {
            _expected = allocate_scratch(_context.context(), output.info()->total_size());
            CL_CALL(clEnqueueCopyBuffer, _queue(), output.cl_buffer()(), _expected(), 0, 0, output.info()->total_size(),
                    0, nullptr, nullptr);
            return true;
        }
        cl_uint differs = 0;
        const cl::Buffer flag = make_buffer(_context.context(), CL_MEM_READ_WRITE, sizeof(differs), &differs);
        // Probabilities are all small, so only their relative error says anything.
        const cl_float floor = _job.operation == &softmax_operation ? 0 : 1;
        launch("compare", OUTPUT, _expected(), flag(), floor);
        CL_CALL(clEnqueueReadBuffer, _queue(), flag(), CL_TRUE, 0, sizeof(differs), &differs, 0, nullptr, nullptr);
        return differs == 0;
    }

private:
    void run(Candidate &candidate)
    {
        candidate.pipeline.enqueue(_queue, candidate.scratch.workspace());
        CL_CALL(clFlush, _queue());
    }

    void fill(size_t operand)
    {
        if (operand == LENGTHS) // whole rows
        {
            const std::vector<cl_int> whole(_job.tensors[operand].total_size() / sizeof(cl_int), INT32_MAX);
            CL_CALL(clEnqueueWriteBuffer, _queue(), _buffers[operand](), CL_TRUE, 0, whole.size() * sizeof(cl_int),
                    whole.data(), 0, nullptr, nullptr);
            return;
        }
        launch("fill", operand, static_cast<cl_uint>(operand),
               static_cast<cl_uint>(_job.operation->id == ReductionOperation::PROD));
    }

    /** Runs a kernel of tuner.cl on every element of an operand's buffer. */
    template <typename... More>
    void launch(const char *name, size_t operand, const More &...more)
    {
        const TensorInfo &info = _job.tensors[operand];
        Switches switches;
        switches.TYPE[INPUT] = info.data_type();
        switches.USES_DOUBLE = info.data_type() == DataType::F64;
        const cl_ulong count = info.total_size() / element_bytes(_job, operand);
        const cl::Kernel kernel =
            _context.create_kernel(name, R"(#include "clfold/tool/tuner.cl")", as_options(switches));
        set_argument(kernel, 0, _buffers[operand]());
        set_argument(kernel, 1, count);
        cl_uint index = 2;
        (set_argument(kernel, index++, more), ...);
        const size_t items = as_size(round_up(count, 1024));
        CL_CALL(clEnqueueNDRangeKernel, _queue(), kernel(), 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
    }

    const CLCompileContext &_context;
    Job _job;
    cl::CommandQueue _queue;
    std::array<cl::Buffer, OPERANDS> _buffers;
    std::array<BufferTensor, OPERANDS> _tensors;
    Tensors _pointers{};
    cl::Buffer _expected;
};

Choices search(const CLCompileContext &context, const Job &job, std::chrono::duration<double> budget)
{
    const auto deadline = std::chrono::steady_clock::now() + budget;
    Choices chosen;
    std::vector<decltype(Plan::launches)> seen{make_plan(job, context.profile()).launches};
    Trial trial(context, job);
    Trial::Candidate best = trial.build(chosen);
    trial.gives_same_results(best);
    double best_time = trial.time(best);
    for (const Knob &knob : knobs())
        for (const uint64_t value : knob.values)
        {
            if (std::chrono::steady_clock::now() > deadline)
                return chosen;
            Choices choices = chosen;
            choices[std::string(knob.name)] = value;
            const auto launches = make_plan(job, context.profile(), UINT64_MAX, choices).launches;
            if (std::count(seen.begin(), seen.end(), launches) > 0)
                continue;
            seen.push_back(launches);
            Trial::Candidate candidate = trial.build(choices);
            if (!trial.gives_same_results(candidate) || trial.time(candidate) * real_gain > best_time)
                continue;
            best_time = trial.time(best);
            if (const double time = trial.time(candidate); time * real_gain <= best_time)
            {
                chosen = choices;
                best = std::move(candidate);
                best_time = time;
            }
        }
    return chosen;
}
} // namespace

Choices search_plans(const CLCompileContext &context, const Job &job, std::chrono::duration<double> budget)
{
    return call_driver([&] { return search(context, job, budget); }, "tune ", job.operation->name);
}
} // namespace clfold::detail
