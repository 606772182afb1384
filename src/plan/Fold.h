#pragma once

#include "src/plan/KernelArguments.h"

#include <array>
#include <cstddef>
#include <vector>

namespace clfold::detail
{
/** A dimension of the work: its length, and its stride in elements in each tensor. A negative stride wraps. */
struct Axis
{
    uint64_t length = 1;
    std::array<uint64_t, OPERANDS> stride{};
    bool reduced = false;
};

using Axes = std::vector<Axis>;

/** The work in as few dimensions as its strides allow, innermost first. */
struct Problem
{
    Axes kept;
    /** Never empty. */
    Axes reduced;
};

/** The product of the lengths. */
uint64_t positions(const Axes &axes);

/** The elements from an operand's lowest to the one at which its walk starts: 0, unless some stride is negative. */
uint64_t origin(const Axes &axes, size_t operand);

/** The elements from an operand's first to just past its last. */
uint64_t extent(const Axes &axes, size_t operand);

/** Drops axes of length 1, sorts the others by their stride in the input, and merges those that run on.
 *  With @p keep_index_order the reduced axes are not sorted, so that positions count through them as given. */
Problem fold(const Axes &axes, bool keep_index_order);
} // namespace clfold::detail
