#include "src/describe/Quantization.h"
#include "src/routines/Axes.h"

using namespace clfold;
using namespace clfold::detail;
using namespace clfold::routines;

CLBlastStatusCode clfold_quantize(const clfold_options *options, size_t axis_count, const int *axes,
                                  const clfold_tensor *codes, const clfold_tensor *scales,
                                  const clfold_tensor *zero_points, const clfold_tensor *x, cl_command_queue *queue,
                                  cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::Quantize, event, options, axes, axis_count, codes, scales, zero_points, x))
            return;
        call.bind_input(x, without_attention(options));
        call.bind(OUTPUT, codes, result_role("codes"));
        call.bind(SECOND, scales, other_role("scales"));
        if (zero_points != nullptr)
            call.bind(THIRD, zero_points, other_role("zero_points"));
        call.run(describe_quantize(call.infos(), {dimensions_of(axes, axis_count, x->rank), scales->rank == x->rank}),
                 event);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_convert(const clfold_options *options, const clfold_tensor *y, const clfold_tensor *x,
                                 cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::Convert, event, options, nullptr, 0, y, x))
            return;
        call.bind_input(x, without_attention(options));
        call.bind(OUTPUT, y, y_role);
        call.run(describe_convert(call.infos()), event);
    };
    return guarded(body);
}
