#pragma once

#include "src/core/Require.h"

#include <algorithm>
#include <memory>

namespace clfold::detail
{
/** A vector of up to Capacity plain values, which never uses the heap: a run at new lengths is planned without it. */
template <typename T, size_t Capacity>
class SmallVector
{
    static_assert(std::is_trivially_destructible_v<T>);

public:
    using value_type = T;

    SmallVector() {} // NOLINT(modernize-use-equals-default): which would clear the storage
    SmallVector(std::initializer_list<T> items) { append(items.begin(), items.end()); }
    SmallVector(const SmallVector &other) { append(other.begin(), other.end()); }
    SmallVector &operator=(const SmallVector &other)
    {
        if (this != &other)
            _size = static_cast<size_t>(std::uninitialized_copy(other.begin(), other.end(), begin()) - begin());
        return *this;
    }
    ~SmallVector() = default;

    size_t size() const { return _size; }
    bool empty() const { return _size == 0; }
    T *begin() { return _items; }
    T *end() { return _items + _size; }
    const T *begin() const { return _items; }
    const T *end() const { return _items + _size; }
    T &operator[](size_t n) { return _items[n]; }
    const T &operator[](size_t n) const { return _items[n]; }
    const T &front() const { return _items[0]; }
    T &back() { return _items[_size - 1]; }

    void push_back(const T &item) { append(&item, &item + 1); }
    void insert(T *place, const T &item)
    {
        push_back(item);
        std::rotate(place, end() - 1, end());
    }
    void append(const T *first, const T *last)
    {
        require(static_cast<size_t>(last - first) <= Capacity - _size, "a list has outgrown its ", Capacity, " places");
        _size = static_cast<size_t>(std::uninitialized_copy(first, last, end()) - begin());
    }

    bool operator==(const SmallVector &other) const { return std::equal(begin(), end(), other.begin(), other.end()); }
    bool operator!=(const SmallVector &other) const { return !(*this == other); }

private:
    size_t _size = 0;
    union
    {
        T _items[Capacity]; // NOLINT(modernize-avoid-c-arrays)
    };
};
} // namespace clfold::detail
