#include "src/routines/Axes.h"

using namespace clfold;
using namespace clfold::detail;
using namespace clfold::routines;

namespace
{
static_assert(CLFOLD_GROUP_NORM == static_cast<int>(Normalization::GROUP) &&
              CLFOLD_SILU == static_cast<int>(Activation::SILU));

void bind_layer(Call &call, const clfold_tensor *y, const clfold_tensor *x, const clfold_options &options)
{
    call.bind_input(x, options);
    call.bind(OUTPUT, y, y_role);
}

void bind_if_given(Call &call, size_t operand, const clfold_tensor *tensor, const char *name)
{
    if (tensor != nullptr)
        call.bind(operand, tensor, other_role(name));
}

void add_bias(const clfold_options *options, int axis, clfold_activation activation, const clfold_tensor *y,
              const clfold_tensor *x, const clfold_tensor *bias, cl_command_queue *queue, cl_event *event)
{
    Call call(queue);
    if (call.repeats(Routine::BiasAdd, event, options, &axis, 1, activation, y, x, bias))
        return;
    bind_layer(call, y, x, without_attention(options));
    call.bind(BIAS, bias, other_role("the bias"));
    call.run(describe_bias_add(call.infos(), dimension_of(axis, x->rank), static_cast<Activation>(activation)), event);
}

CLBlastStatusCode softmax(const clfold_options *given, bool logarithm, int axis, double beta, const clfold_tensor *y,
                          const clfold_tensor *x, const clfold_tensor *mask, cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        if (call.repeats(Routine::Softmax, event, given, &axis, 1, logarithm, beta, y, x, mask))
            return;
        const clfold_options options = given == nullptr ? clfold_options{} : *given;
        bind_layer(call, y, x, options);
        bind_if_given(call, PARTNER, mask, "the mask");
        bind_if_given(call, LENGTHS, options.lengths, "lengths");
        // It has a usual quantization, so that need not be given.
        TensorInfo output = *call[OUTPUT];
        if (y->scale == 0 && y->zero_point == 0)
            output.set_quantization_info({});
        Infos infos = call.infos();
        infos[OUTPUT] = &output;
        call.run(
            describe_softmax(infos, {Coordinates(dimension_of(axis, x->rank)), beta, logarithm, options.causal != 0}),
            event);
    };
    return guarded(body);
}

NormalizeInfo translate(const clfold_normalization &given, const clfold_tensor &x)
{
    NormalizeInfo info{static_cast<Normalization>(given.kind), dimensions_of(given.axes, given.axis_count, x.rank),
                       given.epsilon};
    if (given.kind != CLFOLD_INSTANCE_NORM && given.kind != CLFOLD_GROUP_NORM)
        return info;
    info.channel_axis = dimension_of(given.channel_axis, x.rank);
    info.groups = given.kind == CLFOLD_GROUP_NORM ? given.groups : 1;
    if (given.axis_count > 0)
        return info;
    // The dimensions past the rank have length 1, and keep the list from being empty.
    for (int d = 0; d < static_cast<int>(MAX_DIMS); ++d)
        if (d != info.channel_axis && d != dimension_of(0, x.rank))
            info.axes.set(info.axes.num_dimensions(), d);
    return info;
}
} // namespace

CLBlastStatusCode clfold_bias_add(int axis, clfold_activation activation, const clfold_tensor *y,
                                  const clfold_tensor *x, const clfold_tensor *bias, cl_command_queue *queue,
                                  cl_event *event)
{
    return clfold_bias_add_with(nullptr, axis, activation, y, x, bias, queue, event);
}

CLBlastStatusCode clfold_bias_add_with(const clfold_options *options, int axis, clfold_activation activation,
                                       const clfold_tensor *y, const clfold_tensor *x, const clfold_tensor *bias,
                                       cl_command_queue *queue, cl_event *event)
{
    return guarded([&] { add_bias(options, axis, activation, y, x, bias, queue, event); });
}

CLBlastStatusCode clfold_bias_add_2d(CLBlastPrecision precision, size_t m, size_t n, cl_mem y, size_t y_offset,
                                     size_t incy, cl_mem x, size_t x_offset, size_t incx, cl_mem b, size_t b_offset,
                                     size_t incb, cl_command_queue *queue, cl_event *event)
{
    return clfold_bias_add_4d(precision, m, n, 1, 1, y, y_offset, incy, x, x_offset, incx, b, b_offset, incb, queue,
                              event);
}

CLBlastStatusCode clfold_bias_add_4d(CLBlastPrecision precision, size_t m, size_t n, size_t o, size_t p, cl_mem y,
                                     size_t y_offset, size_t incy, cl_mem x, size_t x_offset, size_t incx, cl_mem b,
                                     size_t b_offset, size_t incb, cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        const clfold_type type = type_of(precision);
        demand(type != CLFOLD_C64 && type != CLFOLD_C128, CLBlastNotImplemented,
               "a bias add takes half, single or double, not complex");
        demand(incx > 0, CLBlastInvalidIncrementX, "incx is 0");
        demand(incy > 0, CLBlastInvalidIncrementY, "incy is 0");
        require(incb > 0, "incb is 0");
        const size_t plane = checked_size(o, p);
        const auto strides_for = [&](size_t increment) {
            return std::array{checked_size(checked_size(plane, n), increment), checked_size(plane, increment),
                              increment};
        };
        const std::array y_strides = strides_for(incy);
        const std::array x_strides = strides_for(incx);
        const clfold_tensor output{y, y_offset, type, 3, {m, n, plane}, y_strides.data(), 0, 0};
        const clfold_tensor input{x, x_offset, type, 3, {m, n, plane}, x_strides.data(), 0, 0};
        const clfold_tensor bias{b, b_offset, type, 1, {n}, &incb, 0, 0};
        add_bias(nullptr, 1, CLFOLD_NO_ACTIVATION, &output, &input, &bias, queue, event);
    };
    return guarded(body);
}

CLBlastStatusCode clfold_softmax(int axis, double beta, const clfold_tensor *y, const clfold_tensor *x,
                                 const clfold_tensor *mask, cl_command_queue *queue, cl_event *event)
{
    return clfold_softmax_with(nullptr, axis, beta, y, x, mask, queue, event);
}

CLBlastStatusCode clfold_softmax_with(const clfold_options *options, int axis, double beta, const clfold_tensor *y,
                                      const clfold_tensor *x, const clfold_tensor *mask, cl_command_queue *queue,
                                      cl_event *event)
{
    return softmax(options, false, axis, beta, y, x, mask, queue, event);
}

CLBlastStatusCode clfold_log_softmax(int axis, double beta, const clfold_tensor *y, const clfold_tensor *x,
                                     const clfold_tensor *mask, cl_command_queue *queue, cl_event *event)
{
    return clfold_log_softmax_with(nullptr, axis, beta, y, x, mask, queue, event);
}

CLBlastStatusCode clfold_log_softmax_with(const clfold_options *options, int axis, double beta, const clfold_tensor *y,
                                          const clfold_tensor *x, const clfold_tensor *mask, cl_command_queue *queue,
                                          cl_event *event)
{
    return softmax(options, true, axis, beta, y, x, mask, queue, event);
}

CLBlastStatusCode clfold_normalize(const clfold_normalization *normalization, const clfold_tensor *y,
                                   const clfold_tensor *sum, const clfold_tensor *x, const clfold_tensor *residual,
                                   const clfold_tensor *scale, const clfold_tensor *bias, cl_command_queue *queue,
                                   cl_event *event)
{
    return clfold_normalize_with(nullptr, normalization, y, sum, x, residual, scale, bias, queue, event);
}

CLBlastStatusCode clfold_normalize_with(const clfold_options *options, const clfold_normalization *normalization,
                                        const clfold_tensor *y, const clfold_tensor *sum, const clfold_tensor *x,
                                        const clfold_tensor *residual, const clfold_tensor *scale,
                                        const clfold_tensor *bias, cl_command_queue *queue, cl_event *event)
{
    const auto body = [&] {
        Call call(queue);
        const clfold_normalization &how = not_null(normalization, "normalization");
        if (call.repeats(Routine::Normalize, event, options, how.axes, how.axis_count, how.kind, how.epsilon,
                         how.channel_axis, how.groups, y, sum, x, residual, scale, bias))
            return;
        bind_layer(call, y, x, without_attention(options));
        bind_if_given(call, SECOND, sum, "the sum");
        bind_if_given(call, PARTNER, residual, "the residual");
        bind_if_given(call, SCALE, scale, "the scale");
        bind_if_given(call, BIAS, bias, "the bias");
        call.run(describe_normalization(call.infos(), translate(how, *x)), event);
    };
    return guarded(body);
}
