#include "arm_compute/core/Window.h"

#include "src/core/Require.h"

namespace clfold
{
namespace
{
Window::Dimension only(int64_t position)
{
    return {position, position + 1};
}
} // namespace

void Window::use_tensor_dimensions(const TensorShape &shape, size_t first_dimension)
{
    for (size_t d = first_dimension; d < shape.num_dimensions(); ++d)
        set(d, Dimension(0, static_cast<int64_t>(shape[d])));
}

size_t Window::num_iterations(size_t dimension) const
{
    const Dimension &range = (*this)[dimension];
    if (range.step() == 0)
        return 1;
    return range.end() > range.start() ? static_cast<size_t>((range.end() - range.start() - 1) / range.step() + 1) : 0;
}

Window Window::collapse(const Window &full, size_t first, size_t last) const
{
    Window collapsed = *this;
    int64_t end = 1;
    for (size_t d = first; d < last; ++d)
    {
        const Dimension &range = (*this)[d];
        detail::require(range.start() == 0 && range.end() == full[d].end() && (d == first || range.step() <= 1),
                        "cannot collapse dimension ", d, " of a window: it is [", range.start(), ", ", range.end(),
                        ") with step ", range.step(), ", of [0, ", full[d].end(), ")");
        end = detail::checked_size(end, range.end());
        collapsed.set(d, {});
    }
    collapsed.set(first, {0, end, (*this)[first].step()});
    return collapsed;
}

Window Window::first_slice(size_t rank) const
{
    Window slice = *this;
    for (size_t d = rank; d < MAX_DIMS; ++d)
        slice.set(d, only(_dimensions[d].start()));
    return slice;
}

bool Window::slide(size_t rank, Window &slice) const
{
    for (size_t d = rank; d < MAX_DIMS; ++d)
    {
        const Dimension &range = _dimensions[d];
        const int64_t next = slice[d].start() + range.step();
        const bool moves = range.step() > 0 && next < range.end();
        slice.set(d, only(moves ? next : range.start()));
        if (moves)
            return true;
    }
    return false;
}
} // namespace clfold
