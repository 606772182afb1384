#include "arm_compute/core/Helpers.h"

#include "src/core/Require.h"
#include "src/core/Rounding.h"

namespace clfold
{
using detail::require;

Coordinates index2coords(const TensorShape &shape, int index)
{
    auto rest = static_cast<size_t>(index);
    require(index >= 0 && rest < shape.total_size(), "the shape ", shape, " has no element ", index);
    Coordinates position;
    for (size_t d = 0; d < shape.num_dimensions(); rest /= shape[d++])
        position.set(d, static_cast<int>(rest % shape[d]));
    return position;
}

int coords2index(const TensorShape &shape, const Coordinates &position)
{
    size_t index = 0;
    for (size_t d = MAX_DIMS; d-- > 0;)
    {
        require(position[d] >= 0 && static_cast<size_t>(position[d]) < shape[d], "the shape ", shape,
                " has no element ", position);
        index = detail::checked_size(index, shape[d], static_cast<size_t>(position[d]));
    }
    require(index <= INT32_MAX, "the index of ", position, " in the shape ", shape, " does not fit an int");
    return static_cast<int>(index);
}

void permute(TensorShape &shape, const PermutationVector &vector)
{
    const TensorShape old = shape;
    for (size_t d = 0; d < vector.num_dimensions(); ++d)
        shape.set(d, old[vector[d]]);
}

size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension)
{
    require(layout != DataLayout::UNKNOWN, "an UNKNOWN layout has no order of dimensions");
    require(dimension != DataLayoutDimension::DEPTH, "NCHW and NHWC have no DEPTH");
    const size_t width = layout == DataLayout::NHWC ? 1 : 0;
    return dimension == DataLayoutDimension::BATCHES   ? 3
           : dimension == DataLayoutDimension::CHANNEL ? 2 - 2 * width
           : dimension == DataLayoutDimension::HEIGHT  ? width + 1
                                                       : width;
}

Window calculate_max_window(const ITensorInfo &info, const Steps &steps)
{
    Window window;
    for (size_t d = 0; d < info.num_dimensions(); ++d)
    {
        require(steps[d] > 0, "the steps ", steps, " must be 1 or more");
        window.set(d, {0, static_cast<int64_t>(detail::round_up(info.dimension(d), d < 2 ? steps[d] : 1)), steps[d]});
    }
    return window;
}

bool auto_init_if_empty(ITensorInfo &info, const ITensorInfo &other)
{
    if (info.num_dimensions() > 0)
        return false;
    info.set_data_type(other.data_type()).set_num_channels(other.num_channels()).set_tensor_shape(other.tensor_shape());
    info.set_quantization_info(other.quantization_info()).set_data_layout(other.data_layout());
    return true;
}
} // namespace clfold
