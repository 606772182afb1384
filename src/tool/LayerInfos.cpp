#include "src/tool/LayerInfos.h"

#include "src/core/Require.h"

#include <map>

namespace clfold::tool
{
using namespace detail;

namespace
{
TensorShape to_tensor_shape(const Shape &shape)
{
    require(shape.size() <= MAX_DIMS, "the shape (", listed(shape), ") has ", shape.size(),
            " dimensions, and the limit is ", MAX_DIMS);
    return row_major_shape(shape.data(), shape.size());
}

/** Bytes and s16 become quantized when they are given a quantization. */
DataType with_quantization(const ElementType &type, bool quantized, const char *option)
{
    if (!quantized || is_data_type_quantized(type.type))
        return type.type;
    const std::map<DataType, DataType> codes{{DataType::U8, DataType::QASYMM8},
                                             {DataType::S8, DataType::QASYMM8_SIGNED},
                                             {DataType::S16, DataType::QSYMM16}};
    require(codes.count(type.type) > 0, option, " is for u8, s8 and s16, not ", type.name);
    return codes.at(type.type);
}

} // namespace

void set_strides(TensorInfo &info, size_t rank, const Shape &strides, const char *name)
{
    if (strides.empty())
        return;
    require(strides.size() == rank, name, " are (", listed(strides), "), and must be one for each of ", rank, " axes");
    Strides in_bytes;
    size_t bytes = info.element_size();
    for (size_t d = 0; d < rank; ++d)
    {
        in_bytes.set(d, checked_size(strides[rank - 1 - d], info.element_size()));
        bytes = checked_size(std::max<size_t>({info.dimension(d), info.largest_length(d), 1}) - 1, in_bytes[d], bytes);
    }
    info.init(info.tensor_shape(), info.num_channels(), info.data_type(), in_bytes, 0, bytes);
}

TensorInfo input_info(const Layer &layer)
{
    const DataType type = with_quantization(layer.type, layer.quant.has_value(), "quant");
    TensorInfo info(to_tensor_shape(layer.shape), layer.type.channels, type);
    for (size_t axis = 0; axis < layer.largest.size(); ++axis)
        info.set_largest_length(layer.largest.size() - 1 - axis, layer.largest[axis]);
    set_strides(info, layer.shape.size(), layer.strides, "the strides");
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
        require(layer.op != "top_k" && layer.op != "sample" && layer.op != "quantize", layer.op, " takes no out-quant");
        require(layer.out_type || is_data_type_quantized(type) || is_data_type_float(type),
                "out-quant needs quant, or out-type, as ", layer.type.name, " is not quantized");
        require(is_data_type_quantized(type) && (reduction == nullptr || reduction->result != Result::Index),
                "out-quant needs a quantized result, which ", layer.op, " of ",
                element_type(input.data_type(), input.num_channels()).name, " is not");
        info.set_quantization_info(*layer.out_quant);
    }
    return info;
}

void add_extra(Call &call, size_t operand, const char *name, const std::optional<Layer::Extra> &extra,
               const Layer &layer, const Chosen &axes)
{
    if (!extra)
        return;
    const ElementType type =
        extra->type.value_or(is_data_type_float(layer.type.type) ? layer.type : element_type(DataType::F32));
    Shape shape = extra->shape.value_or(lengths_along(layer.shape, axes));
    while (shape.size() > MAX_DIMS && shape.front() == 1)
        shape.erase(shape.begin());
    call.tensors[operand] =
        TensorInfo(in_context([&] { return to_tensor_shape(shape); }, extra->called(name)), type.channels, type.type);
    call.dialect.names[operand] = extra->called(name);
}

} // namespace clfold::tool
