#include "arm_compute/runtime/CL/CLSubTensor.h"

#include "src/core/Require.h"

namespace clfold
{
CLSubTensor::CLSubTensor(ICLTensor *parent, const TensorShape &shape, const Coordinates &coordinates)
    : _parent(parent), _shape(shape), _coordinates(coordinates)
{
    const TensorInfo &whole = *detail::not_null(parent, "parent tensor").info();
    for (size_t d = 0; d < MAX_DIMS; ++d)
        detail::require(coordinates[d] >= 0 && shape[d] <= whole.dimension(d) &&
                            static_cast<size_t>(coordinates[d]) <= whole.dimension(d) - shape[d],
                        "a sub-tensor of shape ", shape, " at ", coordinates, " does not fit its parent of shape ",
                        whole.tensor_shape());
    _info.set_quantization_info(whole.quantization_info()).set_data_layout(whole.data_layout()).set_is_resizable(false);
}

TensorInfo *CLSubTensor::info() const
{
    // The parent can be padded or moved in its buffer after the sub-tensor is made.
    const TensorInfo &whole = *_parent->info();
    const size_t offset = whole.offset_element_in_bytes(_coordinates);
    if (_info.total_size() != whole.total_size() || _info.strides_in_bytes() != whole.strides_in_bytes() ||
        _info.offset_first_element_in_bytes() != offset || _info.data_type() != whole.data_type())
        _info.init(_shape, whole.num_channels(), whole.data_type(), whole.strides_in_bytes(), offset,
                   whole.total_size());
    return &_info;
}
} // namespace clfold
