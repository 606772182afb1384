#include "src/tool/Translate.h"

#include "src/core/Require.h"
#include "src/describe/Pooling.h"
#include "src/tool/LayerAxes.h"
#include "src/tool/LayerInfos.h"

#include <map>

namespace clfold::tool
{
using namespace detail;

namespace
{
std::string name_in_tool(DataType type, size_t channels)
{
    return std::string(element_type(type, channels).name);
}

Coordinates dimensions_of(const Chosen &chosen)
{
    Coordinates dimensions;
    for (size_t axis = 0; axis < chosen.size(); ++axis)
        if (chosen[axis])
            dimensions.set(dimensions.num_dimensions(), static_cast<int>(chosen.size() - 1 - axis));
    return dimensions;
}

/** A layer needs an axis. If none is chosen it gets a dimension past the rank, whose length is 1. */
Coordinates layer_dimensions(const Chosen &chosen)
{
    const Coordinates dimensions = dimensions_of(chosen);
    require(dimensions.num_dimensions() > 0 || chosen.size() < MAX_DIMS, "a layer with no axes takes up to ",
            MAX_DIMS - 1, " dimensions");
    return dimensions.num_dimensions() > 0 ? dimensions : Coordinates(chosen.size());
}

void translate_reduction(Call &call, const Layer &layer, const Operation &operation)
{
    if (operation.id == ReductionOperation::VARIANCE || operation.id == ReductionOperation::MEAN_VARIANCE)
        refuse_other_options(layer, {"axes", "keep-dims", "nan", "last-index", "correction"});
    else
        refuse_other_options(layer, {"axes", "keep-dims", "nan", "last-index"});
    ReduceInfo info{*operation.id, dimensions_of(axes_of(layer).chosen), layer.keep_dims, DataType::UNKNOWN, layer.nan};
    info.tie = layer.last_index ? TiePolicy::LAST : TiePolicy::FIRST;
    info.correction = layer.correction.value_or(0);
    info.noop_with_empty_axes = true;
    if (operation.halves) // the library says which of the two out-type is for
    {
        info.output_type = call.tensors[OUTPUT]->data_type();
        call.tensors[OUTPUT] = TensorInfo().set_quantization_info(call.tensors[OUTPUT]->quantization_info());
        call.tensors[SECOND] =
            operation_of(operation.halves->second).result == Result::Index ? TensorInfo() : call.tensors[OUTPUT];
    }
    call.info = info;
}

void translate_dot(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "with", "conjugate"});
    require(layer.with.has_value(), "dot needs with, for its second input");
    call.info = DotInfo{layer_dimensions(axes_of(layer).chosen), layer.conjugate};
    add_extra(call, PARTNER, "second input", layer.with, layer, Chosen(layer.shape.size(), true));
}

void translate_normalization(Call &call, const Layer &layer)
{
    using N = Normalization;
    const N kind = std::map<std::string, N>{
        {"layer_norm", N::LAYER},
        {"rms_norm", N::RMS},
        {"l2_normalize", N::L2},
        {"instance_norm", N::INSTANCE},
        {"group_norm",
         N::GROUP}}.at(layer.op);
    if (kind == N::GROUP)
        refuse_other_options(layer, {"axes", "groups", "epsilon", "scale", "bias", "residual"});
    else
        refuse_other_options(layer, {"axes", "epsilon", "scale", "bias", "residual"});
    require(kind != N::GROUP || layer.groups, "group_norm needs groups");
    const LayerAxes axes = axes_of(layer);
    call.info = NormalizeInfo{kind, layer_dimensions(axes.chosen), layer.epsilon, layer.groups.value_or(1),
                              layer_dimensions(axes.parameters)[0]};
    add_extra(call, SCALE, "scale", layer.scale, layer, axes.parameters);
    add_extra(call, BIAS, "bias", layer.bias, layer, axes.parameters);
    add_extra(call, PARTNER, "residual", layer.residual, layer, Chosen(layer.shape.size(), true));
}

void translate_softmax(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "beta", "mask", "causal", "lengths"});
    call.info = SoftmaxInfo{layer_dimensions(axes_of(layer).chosen), layer.beta.value_or(1), layer.op == "log_softmax",
                            layer.causal};
    add_extra(call, PARTNER, "mask", layer.mask, layer, Chosen(layer.shape.size(), true));
    std::optional<Layer::Extra> lengths = layer.lengths;
    if (lengths && !lengths->type)
        lengths->type = element_type(DataType::S32);
    Chosen rows = axes_of(layer).chosen;
    rows.flip();
    add_extra(call, LENGTHS, "tensor of lengths", lengths, layer, rows);
}

void translate_bias_add(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "bias", "activation"});
    require(layer.bias.has_value(), "bias_add needs a bias");
    const Chosen axis = axes_of(layer).chosen;
    call.info = BiasAddInfo{layer_dimensions(axis)[0], layer.activation};
    add_extra(call, BIAS, "bias", layer.bias, layer, axis);
}

int only_dimension(const Layer &layer)
{
    return layer_dimensions(axes_of(layer).chosen)[0];
}

void translate_top_k(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "k", "smallest"});
    require(layer.k.has_value(), "top_k needs k");
    require(!layer.no_axes && !layer.shape.empty(), "top_k needs an axis");
    call.info = TopKInfo{layer.k.value_or(0), only_dimension(layer), layer.smallest};
    call.tensors[SECOND] = std::exchange(call.tensors[OUTPUT], TensorInfo()); // out-type is theirs
}

void translate_sample(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "uniform", "temperature", "k", "top-p"});
    require(layer.uniform.has_value(), "sample needs uniform numbers");
    require(layer.k != size_t{0}, "k is 0, which leaves nothing to draw; leave it out to keep all");
    call.info =
        SampleInfo{layer.temperature.value_or(1), layer.k.value_or(0), layer.top_p.value_or(1), only_dimension(layer)};
    Chosen rows = axes_of(layer).chosen;
    rows.flip();
    add_extra(call, PARTNER, "uniform numbers", Layer::Extra{{}, element_type(DataType::F32)}, layer, rows);
}

void translate_pool(Call &call, const Layer &layer, PoolingType type)
{
    if (type == PoolingType::MAX)
        refuse_other_options(layer, {"axes", "window", "stride", "dilation", "pad", "ceil"});
    else
        refuse_other_options(layer, {"axes", "window", "stride", "dilation", "pad", "ceil", "count-padding"});
    require(!layer.window.empty(), layer.op, " needs a window");
    const std::vector<size_t> axes = axes_in_order(layer);
    const size_t count = axes.size();
    require(count >= 1 && count <= most_frames, layer.op, " takes 1 to ", most_frames,
            " axes, by default those from 2 on, but has ", count, " of the shape (", listed(layer.shape), ")");
    const auto list_from = [&](const Shape &values, const char *name, size_t lists = 1, size_t which = 0) {
        require(values.empty() || values.size() == lists * count, name, " is (", listed(values), "), and must have ",
                lists * count, lists * count == 1 ? " value" : " values", " for ", count,
                count == 1 ? " axis" : " axes");
        Dimensions<size_t> list;
        for (size_t n = 0; n < values.size() / lists; ++n)
            list.set(n, values[which * count + n]);
        return list;
    };
    PoolInfo info{type,
                  {},
                  list_from(layer.window, "window"),
                  list_from(layer.stride, "stride"),
                  list_from(layer.pad, "pad", 2, 0),
                  list_from(layer.pad, "pad", 2, 1),
                  list_from(layer.dilation, "dilation"),
                  layer.ceil,
                  layer.count_padding};
    for (size_t n = 0; n < count; ++n)
        info.axes.set(n, static_cast<int>(layer.shape.size() - 1 - axes[n]));
    call.info = info;
}

void translate_quantize(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "keep-dims", "asymmetric"});
    call.info = QuantizeInfo{layer_dimensions(axes_of(layer).chosen), layer.keep_dims};
    call.tensors[SECOND].emplace();
    if (layer.asymmetric)
        call.tensors[THIRD].emplace();
}

void translate_convert(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {});
    TensorInfo &output = *call.tensors[OUTPUT];
    if (layer.out_quant && !layer.out_type)
        output.set_data_type(call.tensors[INPUT]->data_type());
    require(layer.out_quant || is_data_type_quantized(call.tensors[INPUT]->data_type()),
            "convert needs quant to give floats, or out-type and out-quant to give codes");
    require(layer.out_quant || !layer.out_type || is_data_type_float(layer.out_type->type),
            "convert needs out-quant to give codes");
    call.info = ConvertInfo{};
}

Call translate_within_six(const Layer &layer)
{
    const Operation *const reduction = reduction_of(layer);
    Call call;
    call.dialect = {true, name_in_tool, {layer.path}};
    call.tensors[INPUT] = input_info(layer);
    call.tensors[OUTPUT] = output_info(layer, *call.tensors[INPUT], reduction);
    if (reduction == &dot_operation)
        translate_dot(call, layer);
    else if (reduction != nullptr)
        translate_reduction(call, layer, *reduction);
    else if (layer.op == "softmax" || layer.op == "log_softmax")
        translate_softmax(call, layer);
    else if (const std::optional<PoolingType> pooling = pooling_of(layer))
        translate_pool(call, layer, *pooling);
    else if (layer.op == "quantize")
        translate_quantize(call, layer);
    else if (layer.op == "convert")
        translate_convert(call, layer);
    else if (layer.op == "top_k")
        translate_top_k(call, layer);
    else if (layer.op == "sample")
        translate_sample(call, layer);
    else if (layer.op == "cumsum")
    {
        refuse_other_options(layer, {"axes", "exclusive", "reverse"});
        call.info = CumSumInfo{only_dimension(layer), layer.exclusive, layer.reverse};
    }
    else if (layer.op == "bias_add")
        translate_bias_add(call, layer);
    else
        translate_normalization(call, layer);
    return call;
}

Shape without_ones(Shape shape)
{
    shape.erase(std::remove(shape.begin(), shape.end(), 1), shape.end());
    return shape;
}

Shape result_shape(const Layer &layer, size_t operand)
{
    if (reduction_of(layer) == nullptr && layer.op != "top_k" && layer.op != "sample" && operand == OUTPUT)
        return layer.shape;
    const Chosen chosen = axes_of(layer).chosen;
    Shape shape;
    for (size_t axis = 0; axis < chosen.size(); ++axis)
        if (!chosen[axis] || layer.keep_dims || layer.op == "top_k")
            shape.push_back(chosen[axis] ? layer.k.value_or(1) : layer.shape[axis]);
    return shape;
}
} // namespace

Call translate(const Layer &layer)
{
    require(!has_one_axis(layer) || layer.axes.size() <= 1, layer.op, " takes one axis, not (", listed(layer.axes),
            ")");
    const size_t rank = layer.shape.size() + (layer.no_axes ? 1 : 0);
    require(rank <= MAX_DIMS || (layer.largest.empty() && layer.strides.empty() && layer.out_strides.empty() &&
                                 !layer.causal && !layer.lengths),
            "a layer with ranges, strides, lengths or causal takes up to ", MAX_DIMS, " dimensions, not (",
            listed(layer.shape), ")");
    Call call = translate_within_six(rank > MAX_DIMS ? folded(layer) : layer);
    if (rank > MAX_DIMS)
        call.dialect.names[INPUT] =
            text(layer.path.empty() ? "the input" : layer.path, ", folded from (", listed(layer.shape), "),");
    for (const size_t operand : result_operands)
        if (call.tensors[operand])
            call.shapes.push_back(result_shape(layer, operand));
    if (pooling_of(layer) || !layer.out_strides.empty())
    {
        const Speaking speaking(call.dialect);
        const TensorInfo output = describe(call).tensors[OUTPUT];
        const std::vector<size_t> axes = pooling_of(layer) ? axes_in_order(layer) : Shape();
        for (size_t n = 0; n < axes.size(); ++n)
            call.shapes[0][axes[n]] = output.dimension(static_cast<size_t>(std::get<PoolInfo>(call.info).axes[n]));
        if (!layer.out_strides.empty())
            set_strides(call.tensors[OUTPUT].emplace(output), call.shapes[0].size(), layer.out_strides, "out_strides");
    }
    if (const Shape given = layer.uniform ? layer.uniform->shape.value_or(call.shapes[0]) : Shape(); layer.uniform)
        require(without_ones(given) == without_ones(call.shapes[0]), layer.uniform->called("uniform numbers"),
                " have shape (", listed(given), "), and must have one for each row, (", listed(call.shapes[0]), ")");
    return call;
}

} // namespace clfold::tool
