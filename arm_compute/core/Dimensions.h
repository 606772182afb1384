#pragma once

#include "arm_compute/core/Api.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace clfold
{
constexpr size_t MAX_DIMS = 6;

/** One value for each dimension of a tensor. Dimension 0 is the innermost. */
template <typename T>
class Dimensions
{
public:
    static constexpr size_t num_max_dimensions = MAX_DIMS;

    template <typename... Ts, typename = std::enable_if_t<(std::is_convertible_v<Ts, T> && ...)>>
    Dimensions(Ts... values) : _values{{saturated(values)...}}, _num_dimensions(sizeof...(values))
    {}

    /** Sets one value, and counts the dimensions up to it. */
    void set(size_t dimension, T value)
    {
        (*this)[dimension] = value;
        _num_dimensions = std::max(_num_dimensions, dimension + 1);
    }

    T x() const { return _values[0]; }
    T y() const { return _values[1]; }
    T z() const { return _values[2]; }
    const T &operator[](size_t dimension) const { return _values[checked(dimension)]; }
    T &operator[](size_t dimension) { return _values[checked(dimension)]; }

    size_t num_dimensions() const { return _num_dimensions; }
    void set_num_dimensions(size_t count) { _num_dimensions = count == 0 ? 0 : checked(count - 1) + 1; }

    /** As in ACL these span all six values, but the constant ones only those that are counted. */
    T *begin() { return _values.data(); }
    T *end() { return _values.data() + MAX_DIMS; }
    const T *begin() const { return _values.data(); }
    const T *end() const { return begin() + _num_dimensions; }

    friend bool operator==(const Dimensions &a, const Dimensions &b)
    {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }
    friend bool operator!=(const Dimensions &a, const Dimensions &b) { return !(a == b); }

protected:
    std::array<T, MAX_DIMS> _values;
    size_t _num_dimensions;

private:
    /** A length that a 32-bit processor cannot hold is then refused as too large. */
    template <typename Value>
    static T saturated(Value value)
    {
        if constexpr (std::is_integral_v<Value> && sizeof(Value) > sizeof(T) && std::is_unsigned_v<T>)
            return static_cast<T>(std::min<uintmax_t>(static_cast<uintmax_t>(value), std::numeric_limits<T>::max()));
        else
            return static_cast<T>(value);
    }
    static size_t checked(size_t dimension)
    {
        if (dimension >= MAX_DIMS)
            refuse(dimension);
        return dimension;
    }
    [[noreturn, gnu::cold, gnu::noinline]] static void refuse(size_t dimension)
    {
        throw std::runtime_error("dimension " + std::to_string(dimension) + " is past the 6 that a tensor has");
    }
};

template <typename T>
std::ostream &operator<<(std::ostream &stream, const Dimensions<T> &dimensions)
{
    stream << '(';
    for (size_t d = 0; d < dimensions.num_dimensions(); ++d)
        stream << (d == 0 ? "" : ", ") << dimensions[d];
    return stream << ')';
}
} // namespace clfold
