#include "src/describe/Reduction.h"
#include "src/plan/Planner.h"
#include "src/routines/Axes.h"

using namespace clfold;
using namespace clfold::detail;
using namespace clfold::routines;

namespace
{
static_assert(CLFOLD_SUM == static_cast<int>(ReductionOperation::SUM) &&
              CLFOLD_MEAN_VARIANCE == static_cast<int>(ReductionOperation::MEAN_VARIANCE));

ReduceInfo translate(clfold_operation operation, clfold_nan_policy nan, clfold_tie_policy tie, const int *axes,
                     size_t axis_count, const TensorInfo &output, const TensorInfo &input)
{
    const size_t rank = input.tensor_shape().rank();
    require(nan == CLFOLD_PROPAGATE_NAN || nan == CLFOLD_IGNORE_NAN, nan, " is not a clfold_nan_policy");
    require(tie == CLFOLD_FIRST_TIE || tie == CLFOLD_LAST_TIE, tie, " is not a clfold_tie_policy");
    ReduceInfo info{static_cast<ReductionOperation>(operation)};
    info.nan = nan == CLFOLD_IGNORE_NAN ? NanPolicy::IGNORE : NanPolicy::PROPAGATE;
    info.tie = tie == CLFOLD_LAST_TIE ? TiePolicy::LAST : TiePolicy::FIRST;
    info.noop_with_empty_axes = axis_count == CLFOLD_NO_AXES;
    info.axes = dimensions_of(axes, info.noop_with_empty_axes ? 0 : axis_count, rank);
    info.keep_dims = output.tensor_shape().rank() == rank;
    return info;
}

Job describe_sum(clfold_nan_policy nan, int dim, const TensorInfo &output, const TensorInfo &input)
{
    return describe_reduction(&input, &output, translate(CLFOLD_SUM, nan, CLFOLD_FIRST_TIE, &dim, 1, output, input));
}

/** For tensors at offset 0, so that it does not depend on where they are. */
size_t sum_workspace(const Call &call, int dim, const clfold_tensor *y, const clfold_tensor *x)
{
    size_t bytes = 0;
    for (const clfold_nan_policy nan : {CLFOLD_PROPAGATE_NAN, CLFOLD_IGNORE_NAN})
    {
        Job job = describe_sum(nan, dim, layout_of(y, y_role), layout_of(x, x_role));
        TensorInfo &input = job.tensors[INPUT];
        input.init(input.tensor_shape(), input.num_channels(), input.data_type(), input.strides_in_bytes(), 0,
                   input.total_size());
        bytes = std::max(bytes, as_size(make_plan(job, call.context().profile()).workspace_bytes));
    }
    return bytes;
}
} // namespace

CLBlastStatusCode clfold_reduce(clfold_operation operation, clfold_nan_policy nan, clfold_tie_policy tie,
                                size_t axis_count, const int *axes, double alpha, double beta, const clfold_tensor *y,
                                const clfold_tensor *x, cl_command_queue *queue, cl_event *event)
{
    return clfold_reduce_with(nullptr, operation, nan, tie, axis_count, axes, alpha, beta, y, x, queue, event);
}

CLBlastStatusCode clfold_reduce_with(const clfold_options *options, clfold_operation operation, clfold_nan_policy nan,
                                     clfold_tie_policy tie, size_t axis_count, const int *axes, double alpha,
                                     double beta, const clfold_tensor *y, const clfold_tensor *x,
                                     cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::Reduce, event, options, axes, axis_count, operation, nan, tie, alpha, beta, y, x))
            return;
        const clfold_options own = without_attention(options);
        call.bind(INPUT, x, x_role);
        call.set_largest(own.largest);
        call.bind(OUTPUT, y, y_role);
        ReduceInfo info = translate(operation, nan, tie, axes, axis_count, *call[OUTPUT], *call[INPUT]);
        info.alpha = alpha;
        info.beta = beta;
        info.correction = own.correction;
        call.run(describe_reduction(call[INPUT], call[OUTPUT], info), event);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_reduce_pair(const clfold_options *options, clfold_operation operation, clfold_nan_policy nan,
                                     clfold_tie_policy tie, size_t axis_count, const int *axes,
                                     const clfold_tensor *first, const clfold_tensor *second, const clfold_tensor *x,
                                     cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::Pair, event, options, axes, axis_count, operation, nan, tie, first, second, x))
            return;
        const clfold_options own = without_attention(options);
        call.bind(INPUT, x, x_role);
        call.set_largest(own.largest);
        call.bind(OUTPUT, first, result_role("first"));
        call.bind(SECOND, second, other_role("second"));
        ReduceInfo info = translate(operation, nan, tie, axes, axis_count, *call[OUTPUT], *call[INPUT]);
        info.correction = own.correction;
        call.run(describe_pair(call[INPUT], call[OUTPUT], call[SECOND], info), event);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_sum_workspace_size(size_t *bytes, int dim, const clfold_tensor *y, const clfold_tensor *x,
                                            cl_command_queue *queue)
{
    return guarded([&] { not_null(bytes, "result") = sum_workspace(Call(queue), dim, y, x); });
}

CLBlastStatusCode clfold_sum_forward(clfold_nan_policy nan, int dim, const clfold_tensor *y, const clfold_tensor *x,
                                     cl_mem workspace, size_t workspace_bytes, cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        call.bind(INPUT, x, x_role);
        call.bind(OUTPUT, y, y_role);
        const Job job = describe_sum(nan, dim, *call[OUTPUT], *call[INPUT]);
        if (workspace == nullptr)
            return call.run(job, event);
        const size_t needed = sum_workspace(call, dim, y, x);
        demand(workspace_bytes >= needed, CLBlastInsufficientMemoryTemp, "the workspace has ", workspace_bytes,
               " bytes, and needs ", needed);
        check_size(workspace, needed, {"the workspace", CLBlastInvalidMemObject, CLBlastInsufficientMemoryTemp});
        call.run(job, event, workspace, needed);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_reduce_split_k(clfold_type element, clfold_type accumulator, clfold_type output, size_t m,
                                        size_t n, size_t partitions, double alpha, double beta, cl_mem d,
                                        size_t d_offset, size_t ldd, cl_mem partials, size_t partials_offset,
                                        size_t ld_partials, size_t partition_stride, cl_mem source,
                                        size_t source_offset, size_t ld_source, cl_command_queue *queue,
                                        cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        // The three are CLBlast's matrices A, B and C.
        const auto bind = [&](size_t operand, clfold_tensor matrices, size_t ld, const Role &role,
                              CLBlastStatusCode bad_ld) {
            demand(ld >= n, bad_ld, "the leading dimension of ", role.name, " is ", ld, ", and must be at least n, ",
                   n);
            const std::array<size_t, 3> strides{partition_stride, ld, 1};
            matrices.strides = strides.data();
            call.bind(operand, &matrices, role);
        };
        bind(INPUT, {partials, partials_offset, element, 3, {partitions, m, n}, nullptr, 0, 0}, ld_partials,
             {"partials", CLBlastInvalidMatrixA, CLBlastInsufficientMemoryA}, CLBlastInvalidLeadDimA);
        bind(OUTPUT, {d, d_offset, output, 3, {1, m, n}, nullptr, 0, 0}, ldd,
             {"d", CLBlastInvalidMatrixC, CLBlastInsufficientMemoryC}, CLBlastInvalidLeadDimC);
        if (beta != 0)
            bind(BIAS, {source, source_offset, output, 3, {1, m, n}, nullptr, 0, 0}, ld_source, other_role("source"),
                 CLBlastInvalidLeadDimB);
        call.run(describe_split_k(call[INPUT], call[BIAS], call[OUTPUT], {2, data_type_of(accumulator), alpha, beta}),
                 event);
    };
    return guarded(body);
}
