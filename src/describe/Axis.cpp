#include "src/describe/Axis.h"

#include <algorithm>
#include <cstdlib>

namespace clfold::detail
{
uint64_t positions(const Axes &axes)
{
    uint64_t count = 1;
    for (const Axis &axis : axes)
        count *= axis.length;
    return count;
}

uint64_t origin(const Axes &axes, size_t operand)
{
    uint64_t start = 0;
    for (const Axis &axis : axes)
        if (static_cast<int64_t>(axis.stride[operand]) < 0)
            start -= (axis.length - 1) * axis.stride[operand];
    return start;
}

uint64_t extent(const Axes &axes, size_t operand)
{
    uint64_t last = 0;
    for (const Axis &axis : axes)
        last += (std::max<uint64_t>(axis.length, 1) - 1) *
                static_cast<uint64_t>(std::abs(static_cast<int64_t>(axis.stride[operand])));
    return last + 1;
}
} // namespace clfold::detail
