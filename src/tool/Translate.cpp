#include "src/tool/Translate.h"

#include "src/core/Require.h"
#include "src/describe/Layers.h"
#include "src/describe/Reduction.h"

#include <map>

namespace clfold::tool
{
using namespace detail;

namespace
{
/** For each of NumPy's axes, whether it is meant. */
using Chosen = std::vector<bool>;

TensorShape to_tensor_shape(const Shape &shape)
{
    require(shape.size() <= MAX_DIMS, "the shape (", listed(shape), ") has ", shape.size(),
            " dimensions, and the limit is ", MAX_DIMS);
    TensorShape result(1);
    for (size_t d = 0; d < shape.size(); ++d)
        result.set(d, shape[shape.size() - 1 - d]);
    return result;
}

/** The layer's axes or, if it names none, those from @p usual_first on. */
Chosen chosen_axes(const Layer &layer, size_t usual_first)
{
    const auto rank = static_cast<int>(layer.shape.size());
    Chosen chosen(layer.shape.size());
    for (size_t axis = usual_first; axis < chosen.size() && layer.axes.empty(); ++axis)
        chosen[axis] = true;
    for (const int axis : layer.axes)
    {
        require(axis >= -rank && axis < rank, "axis ", axis, " is outside [", -rank, ", ", rank, ") for the shape (",
                listed(layer.shape), ")");
        const auto index = static_cast<size_t>(axis < 0 ? axis + rank : axis);
        require(!chosen[index], "axis ", index, " is repeated in (", listed(layer.axes), ")");
        chosen[index] = true;
    }
    return chosen;
}

/** If none is chosen, a dimension past the rank, whose length is 1. */
Coordinates dimensions_of(const Chosen &chosen)
{
    Coordinates dimensions;
    for (size_t axis = 0; axis < chosen.size(); ++axis)
        if (chosen[axis])
            dimensions.set(dimensions.num_dimensions(), static_cast<int>(chosen.size() - 1 - axis));
    return dimensions.num_dimensions() > 0 ? dimensions : Coordinates(chosen.size());
}

/** Bytes become quantized when they are given a quantization. */
DataType with_quantization(const ElementType &type, bool quantized, const char *option)
{
    if (!quantized || is_data_type_quantized(type.type))
        return type.type;
    require(type.bytes() == 1, option, " is for 8-bit types, not ", type.name);
    return type.type == DataType::U8 ? DataType::QASYMM8 : DataType::QASYMM8_SIGNED;
}

TensorInfo input_info(const Layer &layer)
{
    const DataType type = with_quantization(layer.type, layer.quant.has_value(), "quant");
    TensorInfo info(to_tensor_shape(layer.shape), layer.type.channels, type);
    return is_data_type_quantized(type) ? info.set_quantization_info(layer.quant.value_or(QuantizationInfo(1, 0)))
                                        : info;
}

TensorInfo output_info(const Layer &layer, const TensorInfo &input, const Operation *reduction)
{
    TensorInfo info;
    if (layer.out_type)
    {
        const size_t channels =
            reduction != nullptr && reduction->channels == Channels::Apart ? layer.type.channels : 1;
        require(layer.out_type->channels == channels, layer.op, " of ", layer.type.name, " cannot give ",
                layer.out_type->name);
        info.set_data_type(with_quantization(*layer.out_type, layer.out_quant.has_value(), "out-quant"));
    }
    if (layer.out_quant)
    {
        const DataType type = layer.out_type ? info.data_type() : input.data_type();
        require(is_data_type_quantized(type) && (reduction == nullptr || reduction->result != Result::Index),
                "out-quant needs a quantized result, which ", layer.op, " of ",
                element_type(input.data_type(), input.num_channels()).name, " is not");
        info.set_quantization_info(*layer.out_quant);
    }
    return info;
}

void refuse_other_options(const Layer &layer, std::initializer_list<std::string_view> taken)
{
    const std::initializer_list<std::pair<std::string_view, bool>> given{
        {"axes", !layer.axes.empty()},           {"keep-dims", layer.keep_dims},
        {"nan", layer.nan == NanPolicy::IGNORE}, {"last-index", layer.last_index},
        {"beta", layer.beta.has_value()},        {"epsilon", layer.epsilon.has_value()},
        {"groups", layer.groups.has_value()},    {"activation", layer.activation != Activation::NONE},
        {"scale", layer.scale.has_value()},      {"bias", layer.bias.has_value()},
        {"mask", layer.mask.has_value()},        {"residual", layer.residual.has_value()}};
    for (const auto &[option, is_given] : given)
        require(!is_given || std::count(taken.begin(), taken.end(), option) > 0, layer.op, " takes no ", option,
                "; it takes ", listed(taken));
}

/** Unless it says otherwise, an extra tensor has the input's lengths along @p axes. */
void add_extra(Call &call, size_t operand, const std::optional<Layer::Extra> &extra, const Layer &layer,
               const Chosen &axes)
{
    if (!extra)
        return;
    Shape shape;
    for (size_t axis = 0; axis < axes.size(); ++axis)
        if (axes[axis])
            shape.push_back(layer.shape[axis]);
    const ElementType type =
        extra->type.value_or(is_data_type_float(layer.type.type) ? layer.type : element_type(DataType::F32));
    call.tensors[operand] = TensorInfo(to_tensor_shape(extra->shape.value_or(shape)), type.channels, type.type);
}

void translate_reduction(Call &call, const Layer &layer, const Operation &operation)
{
    refuse_other_options(layer, {"axes", "keep-dims", "nan", "last-index"});
    const Chosen chosen = chosen_axes(layer, 0);
    call.info = ReduceInfo{*operation.id,   dimensions_of(chosen),
                           layer.keep_dims, DataType::UNKNOWN,
                           layer.nan,       layer.last_index ? TiePolicy::LAST : TiePolicy::FIRST};
    call.output_shape.clear();
    for (size_t axis = 0; axis < chosen.size(); ++axis)
        if (!chosen[axis] || layer.keep_dims)
            call.output_shape.push_back(chosen[axis] ? 1 : layer.shape[axis]);
}

/** Axis 0 is the batch, so the channels are the other axis that is kept. */
Chosen channel_axis(const Layer &layer, Chosen axes)
{
    require(axes.size() >= 2, layer.op, " needs a batch and channels, but the shape is (", listed(layer.shape), ")");
    axes.flip();
    axes[0] = false;
    require(std::count(axes.begin(), axes.end(), true) == 1, layer.op,
            " must keep exactly one axis besides 0, for the channels, but its axes are (", listed(layer.axes),
            ") of the shape (", listed(layer.shape), ")");
    return axes;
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
    const bool by_channel = kind == N::INSTANCE || kind == N::GROUP;
    refuse_other_options(layer, {kind == N::GROUP ? "groups" : "axes", "epsilon", "scale", "bias", "residual"});
    require(kind != N::GROUP || layer.groups, "group_norm needs groups");
    const Chosen axes = chosen_axes(layer, by_channel ? 2 : layer.shape.size() - 1);
    const Chosen parameter_axes = by_channel ? channel_axis(layer, axes) : axes;
    call.info = NormalizeInfo{kind, dimensions_of(axes), layer.epsilon, layer.groups.value_or(1),
                              dimensions_of(parameter_axes)[0]};
    add_extra(call, SCALE, layer.scale, layer, parameter_axes);
    add_extra(call, BIAS, layer.bias, layer, parameter_axes);
    add_extra(call, PARTNER, layer.residual, layer, Chosen(axes.size(), true));
}

void translate_softmax(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "beta", "mask"});
    call.info = SoftmaxInfo{dimensions_of(chosen_axes(layer, layer.shape.size() - 1)), layer.beta.value_or(1),
                            layer.op == "log_softmax"};
    add_extra(call, PARTNER, layer.mask, layer, Chosen(layer.shape.size(), true));
}

void translate_bias_add(Call &call, const Layer &layer)
{
    refuse_other_options(layer, {"axes", "bias", "activation"});
    require(layer.bias.has_value(), "bias_add needs a bias");
    require(layer.axes.size() <= 1, "bias_add takes one axis, not (", listed(layer.axes), ")");
    const Chosen axis = chosen_axes(layer, layer.shape.size() - 1);
    call.info = BiasAddInfo{dimensions_of(axis)[0], layer.activation};
    add_extra(call, BIAS, layer.bias, layer, axis);
}
} // namespace

Call translate(const Layer &layer)
{
    const std::vector<Operation> &all = reductions();
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Operation &operation) { return operation.name == layer.op; });
    const Operation *const reduction = found == all.end() ? nullptr : &*found;
    Call call;
    call.tensors[INPUT] = input_info(layer);
    call.tensors[OUTPUT] = output_info(layer, *call.tensors[INPUT], reduction);
    call.output_shape = layer.shape;
    if (reduction != nullptr)
        translate_reduction(call, layer, *reduction);
    else if (layer.op == "softmax" || layer.op == "log_softmax")
        translate_softmax(call, layer);
    else if (layer.op == "bias_add")
        translate_bias_add(call, layer);
    else
        translate_normalization(call, layer);
    return call;
}

Job describe(const Call &call)
{
    Infos infos{};
    std::transform(call.tensors.begin(), call.tensors.end(), infos.begin(),
                   [](const auto &info) { return info ? &*info : nullptr; });
    if (const auto *const reduction = std::get_if<ReduceInfo>(&call.info))
        return describe_reduction(infos[INPUT], infos[OUTPUT], *reduction);
    if (const auto *const softmax = std::get_if<SoftmaxInfo>(&call.info))
        return describe_softmax(infos, *softmax);
    if (const auto *const bias_add = std::get_if<BiasAddInfo>(&call.info))
        return describe_bias_add(infos, bias_add->axis, bias_add->activation);
    return describe_normalization(infos, std::get<NormalizeInfo>(call.info));
}
} // namespace clfold::tool
