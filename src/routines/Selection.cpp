#include "src/describe/Selection.h"
#include "src/routines/Axes.h"

using namespace clfold;
using namespace clfold::detail;
using namespace clfold::routines;

CLBlastStatusCode clfold_top_k(const clfold_options *options, int axis, size_t k, int smallest,
                               const clfold_tensor *values, const clfold_tensor *indices, const clfold_tensor *x,
                               cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::TopK, event, options, &axis, 1, k, smallest, values, indices, x))
            return;
        call.bind_input(x, without_attention(options));
        call.bind(OUTPUT, values, result_role("values"));
        call.bind(SECOND, indices, other_role("indices"));
        call.run(describe_top_k(call.infos(), {k, dimension_of(axis, x->rank), smallest != 0}), event);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_cumsum(const clfold_options *options, int axis, int exclusive, int reverse,
                                const clfold_tensor *y, const clfold_tensor *x, cl_command_queue *queue,
                                cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::CumSum, event, options, &axis, 1, exclusive, reverse, y, x))
            return;
        call.bind_input(x, without_attention(options));
        call.bind(OUTPUT, y, y_role);
        call.run(describe_cumsum(call.infos(), {dimension_of(axis, x->rank), exclusive != 0, reverse != 0}), event);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_sample(const clfold_options *options, const clfold_sampling *sampling, int axis,
                                const clfold_tensor *y, const clfold_tensor *x, const clfold_tensor *uniform,
                                cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        const clfold_sampling &how = not_null(sampling, "sampling");
        if (call.repeats(Routine::Sample, event, options, &axis, 1, how.temperature, how.k, how.top_p, how.largest_k, y,
                         x, uniform))
            return;
        call.bind_input(x, without_attention(options));
        call.bind(OUTPUT, y, y_role);
        call.bind(PARTNER, uniform, other_role("uniform"));
        const SampleInfo info{how.temperature, how.k, how.top_p, dimension_of(axis, x->rank)};
        call.run(describe_sample(call.infos(), info, how.largest_k == 0 ? how.k : how.largest_k), event);
    };
    return guarded(body);
}
