#include "arm_compute/runtime/CL/CLSubTensor.h"

#include "src/core/Require.h"

namespace clfold
{
CLSubTensor::CLSubTensor(ICLTensor *parent, const TensorShape &shape, const Coordinates &coordinates,
                         bool extend_parent)
    : _parent(parent), _parent_lifetime(detail::not_null(parent, "parent tensor").lifetime()), _shape(shape),
      _coordinates(coordinates)
{
    TensorInfo &whole = *parent->info();
    for (size_t d = 0; d < MAX_DIMS && extend_parent && whole.is_resizable(); ++d)
        if (const size_t end = static_cast<size_t>(std::max(coordinates[d], 0)) + shape[d]; end > whole.dimension(d))
            whole.set_tensor_shape(TensorShape(whole.tensor_shape()).set(d, end));
    _info.set_tensor_shape(shape).set_is_resizable(false);
    follow_parent();
}

ICLTensor *CLSubTensor::parent() const
{
    detail::require(!_parent_lifetime.expired(), "the parent of a sub-tensor was destroyed or moved");
    return _parent;
}

TensorInfo *CLSubTensor::info() const
{
    follow_parent();
    return &_info;
}

void CLSubTensor::follow_parent() const
{
    const TensorInfo &whole = *parent()->info();
    for (size_t d = 0; d < MAX_DIMS; ++d)
        detail::require(_coordinates[d] >= 0 && _shape[d] <= whole.dimension(d) &&
                            static_cast<size_t>(_coordinates[d]) <= whole.dimension(d) - _shape[d],
                        "a sub-tensor of shape ", _shape, " at ", _coordinates, " does not fit its parent of shape ",
                        whole.tensor_shape());
    // Only what has changed is written: threads may share an input, and a part may be given its own quantization
    // or lengths.
    const size_t offset = whole.offset_element_in_bytes(_coordinates);
    if (_info.total_size() != whole.total_size() || _parent_strides != whole.strides_in_bytes() ||
        _info.offset_first_element_in_bytes() != offset || _info.data_type() != whole.data_type())
        _info.init(_info.tensor_shape(), whole.num_channels(), whole.data_type(),
                   _parent_strides = whole.strides_in_bytes(), offset, whole.total_size());
    if (_parent_quantization != whole.quantization_info())
        _info.set_quantization_info(_parent_quantization = whole.quantization_info());
    if (_parent_layout != whole.data_layout())
        _info.set_data_layout(_parent_layout = whole.data_layout());
}
} // namespace clfold
