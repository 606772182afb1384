#include "src/describe/AxisSet.h"

#include "src/core/Require.h"

namespace clfold::detail
{
namespace
{
Coordinates dimensions_of(const Coordinates &axes, size_t rank, size_t end)
{
    Coordinates dimensions;
    const auto count = static_cast<int>(rank);
    for (const int axis : axes)
    {
        require(axis >= -count && axis < static_cast<int>(end), "axis ", axis, " is outside [", -count, ", ", end,
                ") for a tensor of ", rank, " dimensions");
        const int dimension = axis < 0 ? axis + count : axis;
        require(std::count(dimensions.begin(), dimensions.begin() + dimensions.num_dimensions(), dimension) == 0,
                "axis ", dimension, " is repeated in ", axes);
        dimensions.set(dimensions.num_dimensions(), dimension);
    }
    return dimensions;
}
} // namespace

AxisSet resolve_axes(const Coordinates &axes, const TensorInfo &input)
{
    AxisSet set;
    const Coordinates dimensions = dimensions_of(axes, std::max<size_t>(input.tensor_shape().rank(), 1), MAX_DIMS);
    for (const int dimension : dimensions)
        set.set(static_cast<size_t>(dimension));
    return set;
}

size_t one_axis(int axis, const TensorInfo &input)
{
    return static_cast<size_t>(__builtin_ctzl(resolve_axes(Coordinates(axis), input).to_ulong()));
}

Coordinates acl_axes(const Coordinates &axes, const TensorInfo *input, bool within_rank)
{
    size_t rank = not_null(input, "input").num_dimensions();
    for (size_t d = rank; d < MAX_DIMS; ++d) // a length that changes may be 1 just now
        rank = input->largest_length(d) > 1 ? d + 1 : rank;
    return dimensions_of(axes, rank, within_rank ? rank : MAX_DIMS);
}
} // namespace clfold::detail
