#pragma once

#include "src/core/SmallVector.h"
#include "src/describe/Contract.h"

#include <array>
#include <cstddef>

namespace clfold::detail
{
/** A dimension of the work: its length, and its stride in elements in each tensor. A negative stride wraps. */
struct Axis
{
    uint64_t length = 1;
    std::array<uint64_t, OPERANDS> stride{};
    bool reduced = false;
    /** If not 0, the length changes between runs, up to this. */
    uint64_t largest = 0;

    uint64_t longest() const { return std::max(length, largest); }
    bool operator==(const Axis &other) const
    {
        return length == other.length && stride == other.stride && reduced == other.reduced;
    }
};

/** Six dimensions, two for complex products, and two that a traversal may add. */
using Axes = SmallVector<Axis, 10>;

/** The product of the lengths. */
uint64_t positions(const Axes &axes);

/** The elements from an operand's lowest to the one at which its walk starts: 0, unless some stride is negative. */
uint64_t origin(const Axes &axes, size_t operand);

/** The elements from an operand's first to just past its last. */
uint64_t extent(const Axes &axes, size_t operand);
} // namespace clfold::detail
