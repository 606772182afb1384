#include "src/describe/Results.h"

#include "src/describe/Dialect.h"
#include "src/describe/TensorChecks.h"

namespace clfold::detail
{
TensorInfo filled_in(TensorInfo output, const TensorInfo &model)
{
    const bool was_empty = output.num_dimensions() == 0;
    if (was_empty)
        output.set_tensor_shape(model.tensor_shape()).set_data_layout(model.data_layout());
    if (was_empty || output.data_type() == DataType::UNKNOWN)
        output.set_num_channels(model.num_channels());
    if (output.data_type() == DataType::UNKNOWN)
        output.set_data_type(model.data_type());
    if (is_data_type_quantized(output.data_type()) && output.quantization_info().empty())
        output.set_quantization_info(model.quantization_info());

    size_t bytes = output.element_size();
    bool changes = false;
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        const size_t largest = model.largest_length(d);
        output.set_largest_length(d, std::max(output.largest_length(d), largest));
        changes = changes || largest > output.dimension(d);
        bytes = was_empty ? checked_size(bytes, std::max(output.dimension(d), largest)) : 0;
    }
    if (was_empty && changes)
        output.init(output.tensor_shape(), output.num_channels(), output.data_type(), output.strides_in_bytes(), 0,
                    bytes);
    return output;
}

TensorInfo checked_result(const Job &job, size_t operand, const TensorInfo *given, TensorInfo model,
                          const DataTypes &types)
{
    const TensorInfo &input = job.tensors[INPUT];
    const char *const name = name_of(job, operand);
    require(given != nullptr, name, " is null");
    const std::string_view operation = pools(job) ? "a pool" : job.operation->name;
    const TensorInfo result = filled_in(*given, model.set_data_type(types.front()));
    if (std::count(types.begin(), types.end(), result.data_type()) == 0 || result.num_channels() != 1)
        refuse(name, " of ", operation, " of ", type_of(input), " cannot be ", type_of(result), ", only ",
               listed(types, [](DataType type) { return shown(type); }));
    require(same_lengths(result.tensor_shape(), model.tensor_shape()), name, " has shape ", shape_of(result), ", but ",
            operation, " of ", shape_of(input), " gives ", shape_of(model));
    check_writable(result, name);
    return result;
}

TensorInfo reduced(TensorInfo tensor, AxisSet axes, bool keep_dims)
{
    TensorShape shape = tensor.tensor_shape();
    for (size_t d = shape.rank(); d-- > 0;)
    {
        if (axes[d] && keep_dims)
            shape.set(d, 1);
        else if (axes[d])
            shape.remove_dimension(d);
    }
    Dimensions<size_t> largest;
    for (size_t d = 0, own = 0; d < MAX_DIMS; own += !axes[d++] || keep_dims ? 1U : 0U)
        largest[own] = axes[d] ? 0 : tensor.largest_length(d);
    for (size_t d = 0; d < MAX_DIMS; ++d)
        tensor.set_largest_length(d, largest[d]);
    return tensor.set_tensor_shape(shape);
}

TensorInfo with_length(TensorInfo tensor, size_t dimension, size_t length, size_t largest)
{
    return tensor.set_tensor_shape(TensorShape(tensor.tensor_shape()).set(dimension, length, false))
        .set_largest_length(dimension, largest);
}
} // namespace clfold::detail
