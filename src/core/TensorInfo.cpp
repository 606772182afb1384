#include "arm_compute/core/TensorInfo.h"

#include "src/core/Require.h"

namespace clfold
{
TensorInfo::TensorInfo(size_t num_channels, DataType data_type) : _num_channels(num_channels), _data_type(data_type) {}

TensorInfo::TensorInfo(const TensorShape &shape, size_t num_channels, DataType data_type, QuantizationInfo quantization)
    : _quantization(quantization)
{
    init(shape, num_channels, data_type);
}

TensorInfo::TensorInfo(const TensorShape &shape, size_t num_channels, DataType data_type, DataLayout layout)
    : _layout(layout)
{
    init(shape, num_channels, data_type);
}

void TensorInfo::init(const TensorShape &shape, size_t num_channels, DataType data_type)
{
    init(shape, num_channels, data_type, Strides(), 0, 0);
    lay_out();
}

void TensorInfo::init(const TensorShape &shape, size_t num_channels, DataType data_type,
                      const Strides &strides_in_bytes, size_t offset_in_bytes, size_t total_bytes)
{
    _shape = shape;
    _num_channels = num_channels;
    _data_type = data_type;
    _strides = strides_in_bytes;
    _offset = offset_in_bytes;
    _total_size = total_bytes;
    _padding = PaddingSize();
}

TensorInfo &TensorInfo::set_tensor_shape(const TensorShape &shape)
{
    return std::exchange(_shape, shape) == shape ? *this : lay_out();
}

TensorInfo &TensorInfo::set_data_type(DataType data_type)
{
    const size_t old_size = element_size();
    _data_type = data_type;
    _num_channels = std::max<size_t>(_num_channels, 1);
    return element_size() == old_size ? *this : lay_out();
}

TensorInfo &TensorInfo::set_num_channels(size_t num_channels)
{
    return std::exchange(_num_channels, num_channels) == num_channels ? *this : lay_out();
}

TensorInfo &TensorInfo::set_quantization_info(const QuantizationInfo &quantization)
{
    _quantization = quantization;
    return *this;
}

TensorInfo &TensorInfo::set_data_layout(DataLayout layout)
{
    _layout = layout;
    return *this;
}

TensorInfo &TensorInfo::set_is_resizable(bool is_resizable)
{
    _is_resizable = is_resizable;
    return *this;
}

TensorInfo &TensorInfo::reset_padding()
{
    _padding = PaddingSize();
    return lay_out();
}

TensorInfo &TensorInfo::set_changing_dimensions(const Coordinates &dimensions)
{
    for (const int dimension : dimensions)
    {
        detail::require(dimension >= 0, "a changing dimension is from 0 to 5, not ", dimension);
        set_largest_length(static_cast<size_t>(dimension), _shape[static_cast<size_t>(dimension)]);
    }
    return *this;
}

TensorInfo &TensorInfo::set_largest_length(size_t dimension, size_t length)
{
    _largest[dimension] = length;
    return *this;
}

TensorInfo &TensorInfo::set_lengths(const TensorShape &shape, const Strides &strides_in_bytes)
{
    const bool has_largest = std::any_of(_largest.begin(), _largest.begin() + MAX_DIMS, [](size_t n) { return n > 0; });
    size_t end = _offset + element_size();
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        detail::require(_largest[d] == 0 || shape[d] <= _largest[d], "a length of ", shape[d], " in dimension ", d,
                        " is past the largest, ", _largest[d]);
        detail::require(!has_largest || _largest[d] > 0 || shape[d] == _shape[d], "dimension ", d,
                        " was not said to change, but would go from ", _shape[d], " to ", shape[d]);
        detail::require(shape[d] <= 1 || d < strides_in_bytes.num_dimensions(), "the shape ", shape,
                        " needs a stride for dimension ", d, ", which ", strides_in_bytes, " lacks");
        end = detail::checked_size(std::max<size_t>(shape[d], 1) - 1, strides_in_bytes[d], end);
    }
    detail::require(end <= _total_size || shape.total_size() == 0, "the shape ", shape, " with strides ",
                    strides_in_bytes, " needs ", end, " bytes, but the tensor has ", _total_size);
    _shape = shape;
    _strides = strides_in_bytes;
    return *this;
}

bool TensorInfo::extend_padding(const PaddingSize &padding)
{
    detail::require(_is_resizable, "the tensor of shape ", _shape, " is allocated or a view, so it cannot be padded");
    const PaddingSize grown(std::max(_padding.top, padding.top), std::max(_padding.right, padding.right),
                            std::max(_padding.bottom, padding.bottom), std::max(_padding.left, padding.left));
    if (std::exchange(_padding, grown) == grown)
        return false;
    lay_out();
    return true;
}

Format TensorInfo::format() const
{
    for (Format format = Format::F32; format != Format::UNKNOWN && _num_channels == 1;
         format = static_cast<Format>(static_cast<int>(format) - 1))
        if (data_type_from_format(format) == _data_type)
            return format;
    return Format::UNKNOWN;
}

size_t TensorInfo::offset_element_in_bytes(const Coordinates &position) const
{
    size_t offset = _offset;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        offset += static_cast<size_t>(position[d]) * _strides[d];
    return offset;
}

TensorInfo &TensorInfo::lay_out()
{
    const std::array<size_t, MAX_DIMS> margins{size_t{_padding.left} + _padding.right,
                                               size_t{_padding.top} + _padding.bottom};
    size_t bytes = element_size();
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        _strides[d] = bytes;
        if (__builtin_mul_overflow(bytes, _shape[d] + margins[d], &bytes))
            bytes = SIZE_MAX;
    }
    _strides.set_num_dimensions(_shape.num_dimensions());
    _offset = _padding.left * _strides[0] + _padding.top * _strides[1];
    _total_size = bytes;
    for (size_t d = std::max<size_t>(_shape.rank(), has_padding() ? 2 : 1); d < MAX_DIMS; ++d)
        _strides[d] = 0;
    return *this;
}
} // namespace clfold
