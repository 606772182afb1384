#pragma once

#include "arm_compute/core/Dimensions.h"

#include <functional>
#include <numeric>

namespace clfold
{
/** A tensor's lengths. Those not given are 1. As in ACL, num_dimensions() does not count trailing 1s; rank() does. */
class TensorShape : public Dimensions<size_t>
{
public:
    template <typename... Ts, typename = std::enable_if_t<(std::is_convertible_v<Ts, size_t> && ...)>>
    TensorShape(Ts... lengths) : Dimensions(lengths...), _rank(sizeof...(lengths))
    {
        if (_num_dimensions > 0)
            fill_with_ones();
        drop_trailing_ones();
    }

    TensorShape &set(size_t dimension, size_t length, bool apply_dim_correction = true)
    {
        fill_with_ones();
        Dimensions::set(dimension, length);
        _rank = std::max(_rank, dimension + 1);
        if (apply_dim_correction)
            drop_trailing_ones();
        return *this;
    }

    void set_num_dimensions(size_t count)
    {
        Dimensions::set_num_dimensions(count);
        _rank = count;
    }

    /** Removes a dimension; the later ones move down. */
    void remove_dimension(size_t dimension)
    {
        _rank = rank() - (dimension < rank() ? 1 : 0);
        if (dimension >= _num_dimensions)
            return;
        for (size_t d = dimension; d < MAX_DIMS; ++d)
            _values[d] = d + 1 < MAX_DIMS ? _values[d + 1] : 1;
        drop_trailing_ones();
    }

    /** Joins @p count dimensions, from @p first on, into one. */
    void collapse(size_t count, size_t first = 0)
    {
        for (; count > 1 && first + 1 < MAX_DIMS; --count)
        {
            set(first, _values[first] * _values[first + 1]);
            remove_dimension(first + 1);
        }
    }

    /** The number of lengths as they were written: 3 for (8, 4, 1). It is 0 once all are removed. */
    size_t rank() const { return _num_dimensions > 1 || _values[0] != 1 ? std::max(_rank, _num_dimensions) : _rank; }

    /** The number of elements; 0 for a shape with no dimensions. */
    size_t total_size() const { return total_size_upper(0); }
    /** The product of the lengths from @p dimension on. */
    size_t total_size_upper(size_t dimension) const { return product(dimension, MAX_DIMS); }
    /** The product of the lengths below @p dimension. */
    size_t total_size_lower(size_t dimension) const { return product(0, dimension); }

private:
    size_t product(size_t first, size_t last) const
    {
        return std::accumulate(begin() + std::min(first, MAX_DIMS), begin() + std::min(last, MAX_DIMS), size_t{1},
                               std::multiplies<>());
    }
    void fill_with_ones() { std::fill(_values.data() + _num_dimensions, _values.data() + MAX_DIMS, 1); }
    void drop_trailing_ones()
    {
        while (_num_dimensions > 1 && _values[_num_dimensions - 1] == 1)
            --_num_dimensions;
    }

    size_t _rank;
};
} // namespace clfold
