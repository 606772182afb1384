#include "src/describe/Reduction.h"
#include "src/describe/TensorChecks.h"
#include "src/routines/Call.h"

using namespace clfold;
using namespace clfold::detail;
using namespace clfold::routines;

namespace
{
using Op = ReductionOperation;

constexpr Role results_role{"results", CLBlastInvalidVectorScalar, CLBlastInsufficientMemoryScalar};

/** On the device or, if the buffer is null, on the host. */
struct Results
{
    cl_mem buffer;
    size_t offset;
    void *host;
};

struct Vectors
{
    cl_mem buffer;
    size_t offset;
    int64_t increment;
    int64_t stride;
};

struct Batch
{
    CLBlastPrecision precision;
    int64_t n;
    int64_t count;
    Results results;
    cl_command_queue *queue;
    cl_event *event;
};

clfold_type result_type(CLBlastPrecision precision, std::optional<Op> op)
{
    const clfold_type type = type_of(precision);
    if (op == Op::ARG_IDX_ABS_MAX)
        return CLFOLD_U32;
    return !op ? type : type == CLFOLD_C64 ? CLFOLD_F32 : type == CLFOLD_C128 ? CLFOLD_F64 : type;
}

void bind_vectors(Call &call, size_t operand, const Batch &batch, const Vectors &vectors, const Role &role)
{
    require(vectors.stride >= 0 || batch.count == 1, "the stride of ", role.name, " is ", vectors.stride,
            ", and must not be negative");
    const auto increment = static_cast<size_t>(vectors.increment);
    const std::array strides{static_cast<size_t>(vectors.stride), vectors.increment < 0 ? -increment : increment};
    const clfold_tensor tensor{vectors.buffer,
                               vectors.offset,
                               type_of(batch.precision),
                               2,
                               {as_size(batch.count), static_cast<size_t>(batch.n)},
                               strides.data(),
                               0,
                               0};
    call.bind(operand, &tensor, role);
}

/** Zeros from a kernel: a fill can fault on NVIDIA's driver, and imported memory may take no copy. */
Job sums_of_nothing(const TensorInfo &results)
{
    const TensorInfo nothing(TensorShape(0, results.dimension(0)), results.num_channels(), results.data_type());
    return describe_reduction(&nothing, &results, {Op::SUM, Coordinates(0)});
}

/** The quick returns and the two places for results. @p compute gets the call, with its results bound, their buffer
 *  and where to put its event. A dot product has no @p op. */
template <typename Compute>
CLBlastStatusCode run_batch(const Batch &batch, std::optional<Op> op, bool gives_zeros, Compute compute)
{
    const auto body = [&] {
        Call call(batch.queue);
        const Results &results = batch.results;
        const clfold_type type = result_type(batch.precision, op);
        const bool needless = !op && batch.count <= 0; // as in rocBLAS
        demand(results.buffer != nullptr || results.host != nullptr || needless, results_role.invalid,
               "results is null");
        cl::Event done;
        if (batch.count <= 0)
        {
            if (batch.event != nullptr)
                done = enqueue_marker(call.queue());
            return hand_over(done, batch.event);
        }

        clfold_tensor tensor{results.buffer, results.offset, type, 1, {as_size(batch.count)}, nullptr, 0, 0};
        const size_t bytes = span_bytes(layout_of(&tensor, results_role));
        const cl::Context &context = call.context().context();
        const cl::Buffer buffer =
            results.host == nullptr ? cl::Buffer(results.buffer, true) : allocate_scratch(context, bytes);
        tensor.buffer = buffer();
        call.bind(OUTPUT, &tensor, results_role);
        cl_event *const own_event = batch.event == nullptr && results.host == nullptr ? nullptr : &done();
        if (batch.n <= 0 || gives_zeros)
            call.run(sums_of_nothing(*call[OUTPUT]), own_event);
        else
            compute(call, buffer, own_event);
        if (results.host != nullptr)
        {
            const cl::Event computed = std::exchange(done, {});
            CL_CALL(clEnqueueReadBuffer, call.queue()(), buffer(), CL_TRUE, 0, bytes, results.host, 1, &computed(),
                    &done());
        }
        hand_over(done, batch.event);
    };
    return guarded(body);
}

CLBlastStatusCode reduce_strided(Op op, const Batch &batch, const Vectors &x)
{
    const auto compute = [&](Call &call, const cl::Buffer & /*results*/, cl_event *done) {
        bind_vectors(call, INPUT, batch, x, x_role);
        call.run(describe_reduction(call[INPUT], call[OUTPUT], {op, Coordinates(0)}), done);
    };
    return run_batch(batch, op, x.increment <= 0, compute);
}

CLBlastStatusCode dot(const Batch &batch, const Vectors &x, const Vectors &y, bool conjugate)
{
    const auto compute = [&](Call &call, const cl::Buffer & /*results*/, cl_event *done) {
        bind_vectors(call, INPUT, batch, x, x_role);
        bind_vectors(call, PARTNER, batch, y, y_role);
        Job job = describe_dot(call[INPUT], call[PARTNER], call[OUTPUT], Coordinates(0), conjugate);
        // Two vectors that are both read backwards pair up as they do forwards. Axis 0 is the channels.
        if ((x.increment < 0) != (y.increment < 0))
            job.axes[1].stride[PARTNER] = -job.axes[1].stride[PARTNER];
        call.run(job, done);
    };
    return run_batch(batch, std::nullopt, false, compute);
}

/** For each buffer, its vectors' places in it and among the results, as LISTED rows take them. */
using Listings = std::map<cl_mem, std::vector<cl_ulong>>;

Listings checked_listings(Call &call, Batch batch, const clfold_vector *x, int64_t incx, const cl::Buffer &results)
{
    demand(x != nullptr, x_role.invalid, "x is null");
    const Address output = locate(results, call[OUTPUT]->offset_first_element_in_bytes());
    check_access(results, results_role.name, true);
    const auto count = as_size(std::exchange(batch.count, 1));
    Listings listings;
    for (size_t i = 0; i < count; ++i)
    {
        const std::string name = "x[" + std::to_string(i) + "]";
        bind_vectors(call, INPUT, batch, {x[i].buffer, x[i].offset, incx, 0},
                     {name.c_str(), x_role.invalid, x_role.too_small});
        const cl::Buffer buffer(x[i].buffer, true);
        check_access(buffer, name.c_str(), false);
        const Address input = locate(buffer, call[INPUT]->offset_first_element_in_bytes());
        require(input.buffer != output.buffer || !overlap(*call[INPUT], input.start, *call[OUTPUT], output.start),
                "the results, from byte ", output.start, ", overlap ", name, ", from byte ", input.start);
        std::vector<cl_ulong> &places = listings[x[i].buffer];
        places.insert(places.end(), {x[i].offset * call[INPUT]->num_channels(), i});
    }
    return listings;
}

CLBlastStatusCode asum_listed(const Batch &batch, const clfold_vector *x, int64_t incx)
{
    const auto compute = [&](Call &call, const cl::Buffer &results, cl_event *done) {
        std::vector<cl::Event> launches;
        for (auto &[buffer, places] : checked_listings(call, batch, x, incx, results))
        {
            Batch part = batch;
            part.count = static_cast<int64_t>(places.size() / 2);
            bind_vectors(call, INPUT, part, {buffer, 0, incx, 0}, x_role);
            const cl::Buffer table = make_buffer(call.context().context(), CL_MEM_READ_ONLY,
                                                 places.size() * sizeof(cl_ulong), places.data());
            const clfold_tensor listing{table(), 0, CLFOLD_S64, 1, {places.size()}, nullptr, 0, 0};
            call.bind(PLACES, &listing, other_role("the list of vectors"));

            const TensorInfo &all = *call[OUTPUT];
            TensorInfo some;
            some.init(TensorShape(part.count), 1, all.data_type(), all.strides_in_bytes(),
                      all.offset_first_element_in_bytes(), all.total_size());
            Job job = describe_reduction(call[INPUT], &some, {Op::L1, Coordinates(0)});
            job.tensors[PLACES] = *call[PLACES];
            job.listed_extent = std::max(ask<size_t>(cl::Buffer(buffer, true), CL_MEM_SIZE) / element_bytes(job, INPUT),
                                         all.dimension(0));
            call.run(job, done == nullptr ? nullptr : &launches.emplace_back()());
        }
        if (done != nullptr)
            hand_over(enqueue_marker(call.queue(), launches), done);
    };
    return run_batch(batch, Op::L1, incx <= 0, compute);
}
} // namespace

CLBlastStatusCode clfold_asum_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                              size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                              int64_t stride, int64_t batch_count, cl_command_queue *queue,
                                              cl_event *event)
{
    return reduce_strided(Op::L1, {precision, n, batch_count, {results, results_offset, nullptr}, queue, event},
                          {x, x_offset, incx, stride});
}

CLBlastStatusCode clfold_asum_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                      size_t x_offset, int64_t incx, int64_t stride,
                                                      int64_t batch_count, cl_command_queue *queue, cl_event *event)
{
    return reduce_strided(Op::L1, {precision, n, batch_count, {nullptr, 0, results}, queue, event},
                          {x, x_offset, incx, stride});
}

CLBlastStatusCode clfold_asum_batched(CLBlastPrecision precision, int64_t n, cl_mem results, size_t results_offset,
                                      const clfold_vector *x, int64_t incx, int64_t batch_count,
                                      cl_command_queue *queue, cl_event *event)
{
    return asum_listed({precision, n, batch_count, {results, results_offset, nullptr}, queue, event}, x, incx);
}

CLBlastStatusCode clfold_asum_batched_to_host(CLBlastPrecision precision, int64_t n, void *results,
                                              const clfold_vector *x, int64_t incx, int64_t batch_count,
                                              cl_command_queue *queue, cl_event *event)
{
    return asum_listed({precision, n, batch_count, {nullptr, 0, results}, queue, event}, x, incx);
}

CLBlastStatusCode clfold_nrm2_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                              size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                              int64_t stride, int64_t batch_count, cl_command_queue *queue,
                                              cl_event *event)
{
    return reduce_strided(Op::L2, {precision, n, batch_count, {results, results_offset, nullptr}, queue, event},
                          {x, x_offset, incx, stride});
}

CLBlastStatusCode clfold_nrm2_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                      size_t x_offset, int64_t incx, int64_t stride,
                                                      int64_t batch_count, cl_command_queue *queue, cl_event *event)
{
    return reduce_strided(Op::L2, {precision, n, batch_count, {nullptr, 0, results}, queue, event},
                          {x, x_offset, incx, stride});
}

CLBlastStatusCode clfold_iamax_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                               size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                               int64_t stride, int64_t batch_count, cl_command_queue *queue,
                                               cl_event *event)
{
    return reduce_strided(Op::ARG_IDX_ABS_MAX,
                          {precision, n, batch_count, {results, results_offset, nullptr}, queue, event},
                          {x, x_offset, incx, stride});
}

CLBlastStatusCode clfold_iamax_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                       size_t x_offset, int64_t incx, int64_t stride,
                                                       int64_t batch_count, cl_command_queue *queue, cl_event *event)
{
    return reduce_strided(Op::ARG_IDX_ABS_MAX, {precision, n, batch_count, {nullptr, 0, results}, queue, event},
                          {x, x_offset, incx, stride});
}

CLBlastStatusCode clfold_dot_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                             size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                             int64_t stride_x, cl_mem y, size_t y_offset, int64_t incy,
                                             int64_t stride_y, int64_t batch_count, cl_command_queue *queue,
                                             cl_event *event)
{
    return dot({precision, n, batch_count, {results, results_offset, nullptr}, queue, event},
               {x, x_offset, incx, stride_x}, {y, y_offset, incy, stride_y}, false);
}

CLBlastStatusCode clfold_dot_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                     size_t x_offset, int64_t incx, int64_t stride_x, cl_mem y,
                                                     size_t y_offset, int64_t incy, int64_t stride_y,
                                                     int64_t batch_count, cl_command_queue *queue, cl_event *event)
{
    return dot({precision, n, batch_count, {nullptr, 0, results}, queue, event}, {x, x_offset, incx, stride_x},
               {y, y_offset, incy, stride_y}, false);
}

CLBlastStatusCode clfold_dotc_strided_batched(CLBlastPrecision precision, int64_t n, cl_mem results,
                                              size_t results_offset, cl_mem x, size_t x_offset, int64_t incx,
                                              int64_t stride_x, cl_mem y, size_t y_offset, int64_t incy,
                                              int64_t stride_y, int64_t batch_count, cl_command_queue *queue,
                                              cl_event *event)
{
    return dot({precision, n, batch_count, {results, results_offset, nullptr}, queue, event},
               {x, x_offset, incx, stride_x}, {y, y_offset, incy, stride_y}, true);
}

CLBlastStatusCode clfold_dotc_strided_batched_to_host(CLBlastPrecision precision, int64_t n, void *results, cl_mem x,
                                                      size_t x_offset, int64_t incx, int64_t stride_x, cl_mem y,
                                                      size_t y_offset, int64_t incy, int64_t stride_y,
                                                      int64_t batch_count, cl_command_queue *queue, cl_event *event)
{
    return dot({precision, n, batch_count, {nullptr, 0, results}, queue, event}, {x, x_offset, incx, stride_x},
               {y, y_offset, incy, stride_y}, true);
}
