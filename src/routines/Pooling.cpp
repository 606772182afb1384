#include "src/describe/Pooling.h"
#include "src/routines/Axes.h"

using namespace clfold;
using namespace clfold::detail;
using namespace clfold::routines;

namespace
{
static_assert(CLFOLD_L2_POOL == static_cast<int>(PoolingType::L2));

Dimensions<size_t> list_of(const size_t *values, size_t count)
{
    Dimensions<size_t> list;
    for (size_t n = 0; n < count; ++n)
        list.set(n, values[n]);
    return list;
}
} // namespace

CLBlastStatusCode clfold_pool(const clfold_options *options, const clfold_pooling *pooling, const clfold_tensor *y,
                              const clfold_tensor *x, cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        const clfold_pooling &how = not_null(pooling, "pooling");
        const size_t count = how.axis_count;
        demand(count >= 1 && count <= most_frames, CLBlastInvalidDimension, "a window has 1 to ", most_frames,
               " axes, not ", count);
        PoolInfo info{static_cast<PoolingType>(how.kind),
                      {},
                      list_of(how.window, count),
                      list_of(how.stride, count),
                      list_of(how.pad_before, count),
                      list_of(how.pad_after, count),
                      list_of(how.dilation, count),
                      how.ceil != 0,
                      how.count_padding != 0};
        if (call.repeats(Routine::Pool, event, options, how.axes, count, info.type, info.window, info.stride,
                         info.pad_before, info.pad_after, info.dilation, info.ceil, info.count_padding, y, x))
            return;
        call.bind_input(x, without_attention(options));
        call.bind(OUTPUT, y, y_role);
        info.axes = dimensions_of(how.axes, count, x->rank);
        call.run(describe_pool(call.infos(), info), event);
    };
    return guarded(body);
}
