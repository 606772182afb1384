#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Window.h"

namespace clfold
{
/** Follows a window through a mapped tensor, moved by execute_window_loop(). */
class Iterator
{
public:
    Iterator(const ITensor *tensor, const Window &window)
    {
        Coordinates start;
        for (size_t d = 0; d < MAX_DIMS; ++d)
        {
            start.set(d, static_cast<int>(window[d].start()));
            _jumps[d] = static_cast<size_t>(window[d].step()) * tensor->info()->strides_in_bytes()[d];
        }
        _first = tensor->ptr_to_element(start);
    }

    uint8_t *ptr() const { return _first + _offsets[0]; }

    /** Takes a step along @p dimension, and returns to the start of those below it. */
    void increment(size_t dimension)
    {
        _offsets.at(dimension) += _jumps[dimension];
        std::fill_n(_offsets.begin(), dimension, _offsets[dimension]);
    }

private:
    uint8_t *_first = nullptr;
    std::array<size_t, MAX_DIMS> _jumps{};
    std::array<size_t, MAX_DIMS> _offsets{};
};

namespace detail
{
template <size_t Rank, typename Function, typename... Iterators>
void loop_over(const Window &window, Coordinates &position, Function &function, Iterators &...iterators)
{
    if constexpr (Rank == 0)
        function(std::as_const(position));
    else
    {
        const Window::Dimension &range = window[Rank - 1];
        const auto count = static_cast<int64_t>(window.num_iterations(Rank - 1));
        for (int64_t i = 0; i < count; ++i)
        {
            position.set(Rank - 1, static_cast<int>(range.start() + i * range.step()));
            loop_over<Rank - 1>(window, position, function, iterators...);
            (iterators.increment(Rank - 1), ...);
        }
    }
}
} // namespace detail

/** Calls @p function with the Coordinates of each position of @p window, and keeps the iterators in step. */
template <typename Function, typename... Iterators>
void execute_window_loop(const Window &window, Function &&function, Iterators &&...iterators)
{
    Coordinates position;
    detail::loop_over<MAX_DIMS>(window, position, function, iterators...);
}
} // namespace clfold
