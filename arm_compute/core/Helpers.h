#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Steps.h"
#include "arm_compute/core/Window.h"

namespace clfold
{
/** The position of the @p index -th element of a dense tensor, and the way back. Both refuse one outside the shape. */
CLFOLD_API Coordinates index2coords(const TensorShape &shape, int index);
CLFOLD_API int coords2index(const TensorShape &shape, const Coordinates &position);

/** The new dimension i is the old one @p vector [i]. */
CLFOLD_API void permute(TensorShape &shape, const PermutationVector &vector);

CLFOLD_API size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension);

/** One that spans the tensor. Its ends along the first two dimensions are rounded up to whole steps. */
CLFOLD_API Window calculate_max_window(const ITensorInfo &info, const Steps &steps = {});

/** If @p info has no shape, gives it that, and the type, the layout and the quantization. Returns whether it did. */
CLFOLD_API bool auto_init_if_empty(ITensorInfo &info, const ITensorInfo &other);
inline bool auto_init_if_empty(ITensorInfo &info, const TensorShape &shape, size_t num_channels, DataType type,
                               const QuantizationInfo &quantization = {})
{
    return auto_init_if_empty(info,
                              TensorInfo(shape, num_channels, type, quantization).set_data_layout(info.data_layout()));
}

/** Follows a window through a mapped tensor, moved by execute_window_loop(). Past the tensor's dimensions it repeats.
 */
class Iterator
{
public:
    Iterator(const ITensor *tensor, const Window &window)
    {
        Coordinates start;
        for (size_t d = 0; d < tensor->info()->num_dimensions(); ++d)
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
