#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Types.h"

#include <memory>

namespace clfold
{
/** A tensor's shape, type and place in its buffer. A size that overflows is held as SIZE_MAX, and refused on use. */
class CLFOLD_API TensorInfo
{
public:
    TensorInfo() = default;
    TensorInfo(size_t num_channels, DataType data_type);
    TensorInfo(const TensorShape &shape, size_t num_channels, DataType data_type, QuantizationInfo quantization = {});
    TensorInfo(const TensorShape &shape, size_t num_channels, DataType data_type, DataLayout layout);
    TensorInfo(const TensorShape &shape, Format format) : TensorInfo(shape, 1, data_type_from_format(format)) {}

    /** Describes a dense tensor. Its strides past the shape's rank are 0. */
    void init(const TensorShape &shape, Format format) { init(shape, 1, data_type_from_format(format)); }
    void init(const TensorShape &shape, size_t num_channels, DataType data_type);
    /** Describes a view with any strides, @p offset_in_bytes into a buffer of @p total_bytes. */
    void init(const TensorShape &shape, size_t num_channels, DataType data_type, const Strides &strides_in_bytes,
              size_t offset_in_bytes, size_t total_bytes);

    std::unique_ptr<TensorInfo> clone() const { return std::make_unique<TensorInfo>(*this); }

    /** These three lay the tensor out anew, dense but for its padding, if they change its size. */
    TensorInfo &set_tensor_shape(const TensorShape &shape);
    TensorInfo &set_data_type(DataType data_type);
    TensorInfo &set_num_channels(size_t num_channels);
    TensorInfo &set_quantization_info(const QuantizationInfo &quantization);
    TensorInfo &set_data_layout(DataLayout layout);
    TensorInfo &set_is_resizable(bool is_resizable);
    TensorInfo &reset_padding();

    /** Says that the lengths of these dimensions will change between runs, and that they are now at their largest.
     *  A function that is then configured on this input runs any smaller ones with no build and no allocation. */
    TensorInfo &set_changing_dimensions(const Coordinates &dimensions);
    /** The same for one dimension, whatever its length is now. 0 says that it does not change. */
    TensorInfo &set_largest_length(size_t dimension, size_t length);
    size_t largest_length(size_t dimension) const { return _largest[dimension]; }
    const Dimensions<size_t> &largest_lengths() const { return _largest; }
    /** Gives the tensor other lengths within its total size, from the same offset. Rows may keep their pitch, or be
     *  packed. Throws, and changes nothing, if a length is past its largest. */
    TensorInfo &set_lengths(const TensorShape &shape, const Strides &strides_in_bytes);

    /** Grows the padding to at least @p padding, and says whether it changed. The tensor must be resizable. */
    bool extend_padding(const PaddingSize &padding);

    const TensorShape &tensor_shape() const { return _shape; }
    size_t dimension(size_t index) const { return _shape[index]; }
    size_t num_dimensions() const { return _shape.num_dimensions(); }
    size_t num_channels() const { return _num_channels; }
    DataType data_type() const { return _data_type; }
    /** UNKNOWN if no format has its type and channels. */
    Format format() const;
    DataLayout data_layout() const { return _layout; }
    QuantizationInfo quantization_info() const { return _quantization; }
    size_t element_size() const { return data_size_from_type(_data_type) * _num_channels; }
    const Strides &strides_in_bytes() const { return _strides; }
    size_t offset_first_element_in_bytes() const { return _offset; }
    size_t offset_element_in_bytes(const Coordinates &position) const;
    /** The bytes of the buffer, padding included. */
    size_t total_size() const { return _total_size; }
    PaddingSize padding() const { return _padding; }
    bool has_padding() const { return !_padding.empty(); }
    bool is_resizable() const { return _is_resizable; }

private:
    TensorInfo &lay_out();

    TensorShape _shape;
    Dimensions<size_t> _largest;
    size_t _num_channels = 0;
    DataType _data_type = DataType::UNKNOWN;
    DataLayout _layout = DataLayout::NCHW;
    QuantizationInfo _quantization;
    Strides _strides;
    size_t _offset = 0;
    size_t _total_size = 0;
    PaddingSize _padding;
    bool _is_resizable = true;
};

using ITensorInfo = TensorInfo;
} // namespace clfold
