#include "src/tool/Layer.h"

#include "src/core/Require.h"
#include "src/plan/Operations.h"

#include <cmath>

namespace clfold::tool
{
using detail::listed;
using detail::refuse;
using detail::require;

namespace
{
const detail::Operation &operation_named(const std::string &name)
{
    const std::vector<detail::Operation> &all = detail::operations();
    return *std::find_if(all.begin(), all.end(),
                         [&](const detail::Operation &operation) { return operation.name == name; });
}

TensorShape to_tensor_shape(const Shape &shape)
{
    require(shape.size() <= MAX_DIMS, "the shape (", listed(shape), ") has ", shape.size(),
            " dimensions, and the limit is ", MAX_DIMS);
    TensorShape result(1);
    for (size_t d = 0; d < shape.size(); ++d)
        result.set(d, shape[shape.size() - 1 - d]);
    return result;
}

/** For each of NumPy's axes, whether the layer names it. */
std::vector<bool> chosen_axes(const Layer &layer)
{
    const auto rank = static_cast<int>(layer.shape.size());
    std::vector<bool> chosen(layer.shape.size(), layer.axes.empty());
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

/** Only what the layer says; the library fills in the rest. */
TensorInfo output_info(const Layer &layer, const TensorInfo &input, const detail::Operation &operation)
{
    TensorInfo info;
    if (layer.out_type)
    {
        const size_t channels = operation.channels == detail::Channels::Apart ? layer.type.channels : 1;
        require(layer.out_type->channels == channels, layer.op, " of ", layer.type.name, " cannot give ",
                layer.out_type->name);
        info.set_data_type(with_quantization(*layer.out_type, layer.out_quant.has_value(), "out-quant"));
    }
    if (layer.out_quant)
    {
        require(is_data_type_quantized(input.data_type()) && operation.result != detail::Result::Index,
                "out-quant needs a quantized result, which ", layer.op, " of ",
                element_type(input.data_type(), input.num_channels()).name, " is not");
        info.set_quantization_info(*layer.out_quant);
    }
    return info;
}
} // namespace

std::string lower_case(std::string word)
{
    std::transform(word.begin(), word.end(), word.begin(), [](unsigned char c) { return std::tolower(c); });
    return word;
}

std::vector<std::string> operation_names()
{
    std::vector<std::string> names;
    for (const detail::Operation &operation : detail::operations())
        names.emplace_back(operation.name);
    return names;
}

std::string parse_operation(const std::string &word)
{
    const std::vector<std::string> names = operation_names();
    require(std::count(names.begin(), names.end(), lower_case(word)) > 0, "unknown operation '", word,
            "'; the operations are ", listed(names));
    return lower_case(word);
}

ElementType parse_type(const std::string &word)
{
    for (const ElementType &type : element_types)
        if (!word.empty() && (lower_case(word) == type.name || lower_case(word) == type.numpy_name))
            return type;
    refuse("unknown type '", word, "'; the types are ",
           listed(element_types, [](const ElementType &type) { return type.name; }));
}

NanPolicy parse_nan_policy(const std::string &word)
{
    const std::string policy = lower_case(word);
    require(policy == "propagate" || policy == "ignore", "unknown NaN policy '", word,
            "'; the policies are propagate, ignore");
    return policy == "ignore" ? NanPolicy::IGNORE : NanPolicy::PROPAGATE;
}

QuantizationInfo parse_quantization(const std::vector<double> &scale_and_offset)
{
    const std::vector<double> &pair = scale_and_offset;
    require(pair.size() == 2 && static_cast<float>(pair[0]) > 0 && pair[1] == std::trunc(pair[1]) &&
                std::abs(pair[1]) <= INT32_MAX,
            "a quantization is a positive scale and a whole offset, not (", listed(pair), ")");
    return {static_cast<float>(pair[0]), static_cast<int32_t>(pair[1])};
}

Call translate(const Layer &layer)
{
    const detail::Operation &operation = operation_named(layer.op);
    Call call;
    call.input = input_info(layer);
    call.output = output_info(layer, call.input, operation);
    call.info.op = operation.id;
    call.info.keep_dims = layer.keep_dims;
    call.info.nan = layer.nan;
    call.info.tie = layer.last_index ? TiePolicy::LAST : TiePolicy::FIRST;
    const std::vector<bool> chosen = chosen_axes(layer);
    for (size_t axis = 0; axis < chosen.size(); ++axis)
    {
        if (chosen[axis])
            call.info.axes.set(call.info.axes.num_dimensions(), static_cast<int>(chosen.size() - 1 - axis));
        if (!chosen[axis] || layer.keep_dims)
            call.output_shape.push_back(chosen[axis] ? 1 : layer.shape[axis]);
    }
    return call;
}
} // namespace clfold::tool
