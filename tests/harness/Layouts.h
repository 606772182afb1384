#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "tests/harness/TestTensor.h"

#include <set>

namespace clfold::validation
{
/** By their kernels' names, but for the last. */
inline constexpr std::array<std::string_view, 5> desktop_traversals{"rows", "columns", "narrow", "tile", "split"};

/** A shape, axes and views that lead to one traversal on a desktop GPU, in any real type. */
struct Layout
{
    const char *name;
    std::string traversal;
    TensorShape shape;
    Coordinates axes;
    View input{};
    View output{};
};

const std::vector<Layout> &layouts();

/** Those that the plans of a kind of device use. */
std::set<std::string> traversals_of(DeviceKind kind);

/** Adds those that a plan uses. */
void note_traversals(const ExecutionPlan &plan, std::set<std::string> &reached);

/** Up to six dimensions and 2^18 elements, with any axes and views. Its traversal is not set. */
Layout random_layout(Random &random);
} // namespace clfold::validation
