#pragma once

#include "arm_compute/core/Types.h"

namespace clfold
{
/** The positions that a kernel or a loop visits: a range for each dimension. */
class CLFOLD_API Window
{
public:
    static constexpr size_t DimX = 0;
    static constexpr size_t DimY = 1;
    static constexpr size_t DimZ = 2;
    static constexpr size_t DimW = 3;

    /** From start up to, but not including, end. The bounds have 64 bits, as tensors' lengths do. */
    class Dimension
    {
    public:
        constexpr Dimension(int64_t start = 0, int64_t end = 1, int64_t step = 1)
            : _start(start), _end(end), _step(step)
        {}
        constexpr int64_t start() const { return _start; }
        constexpr int64_t end() const { return _end; }
        constexpr int64_t step() const { return _step; }
        void set_end(int64_t end) { _end = end; }
        void set_step(int64_t step) { _step = step; }
        constexpr bool operator==(const Dimension &other) const
        {
            return _start == other._start && _end == other._end && _step == other._step;
        }

    private:
        int64_t _start;
        int64_t _end;
        int64_t _step;
    };

    const Dimension &operator[](size_t dimension) const { return _dimensions.at(dimension); }
    const Dimension &x() const { return _dimensions[DimX]; }
    const Dimension &y() const { return _dimensions[DimY]; }
    const Dimension &z() const { return _dimensions[DimZ]; }
    bool operator==(const Window &other) const { return _dimensions == other._dimensions; }

    void set(size_t dimension, const Dimension &range) { _dimensions.at(dimension) = range; }
    void set_dimension_step(size_t dimension, int64_t step) { _dimensions.at(dimension).set_step(step); }
    /** Spans @p shape, from @p first_dimension on. */
    void use_tensor_dimensions(const TensorShape &shape, size_t first_dimension = DimX);
    /** The number of positions along a dimension. A step of 0 stays on one. */
    size_t num_iterations(size_t dimension) const;

    /** Joins the dimensions from @p first up to @p last into the first. Throws unless it spans all of @p full in them.
     */
    Window collapse(const Window &full, size_t first, size_t last = MAX_DIMS) const;

    /** The first slice: whole in its n inner dimensions, one position in the others. */
    Window first_slice_window_1D() const { return first_slice(1); }
    Window first_slice_window_2D() const { return first_slice(2); }
    Window first_slice_window_3D() const { return first_slice(3); }
    Window first_slice_window_4D() const { return first_slice(4); }
    /** Moves @p slice to the next one, or returns false after the last. */
    bool slide_window_slice_1D(Window &slice) const { return slide(1, slice); }
    bool slide_window_slice_2D(Window &slice) const { return slide(2, slice); }
    bool slide_window_slice_3D(Window &slice) const { return slide(3, slice); }
    bool slide_window_slice_4D(Window &slice) const { return slide(4, slice); }

private:
    Window first_slice(size_t rank) const;
    bool slide(size_t rank, Window &slice) const;

    std::array<Dimension, MAX_DIMS> _dimensions;
};
} // namespace clfold
