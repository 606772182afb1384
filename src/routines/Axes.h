#pragma once

#include "src/routines/Call.h"

namespace clfold::routines
{
/** The library's dimension for a row-major axis of x. */
inline int dimension_of(int axis, size_t x_rank)
{
    const auto rank = static_cast<int>(x_rank);
    demand(axis >= -rank && axis < rank, CLBlastInvalidDimension, "axis ", axis, " is outside [", -rank, ", ", rank,
           ")");
    return axis < 0 ? -1 - axis : rank - 1 - axis;
}

inline Coordinates dimensions_of(const int *axes, size_t count, size_t rank)
{
    demand(count <= rank, CLBlastInvalidDimension, count, " axes are more than the ", rank, " that x has");
    detail::require(count == 0 || axes != nullptr, "axes is null");
    Coordinates dimensions;
    for (size_t i = 0; i < count; ++i)
    {
        const int dimension = dimension_of(axes[i], rank);
        demand(std::count(dimensions.begin(), dimensions.begin() + i, dimension) == 0, CLBlastInvalidDimension, "axis ",
               axes[i], " is repeated");
        dimensions.set(i, dimension);
    }
    return dimensions;
}
} // namespace clfold::routines
