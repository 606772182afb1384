#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "tests/harness/TestTensor.h"

#include <set>

namespace clfold::validation
{
/** A shape, axes and views that lead to one traversal on a desktop GPU, in any real type. */
struct Layout
{
    const char *name;
    Traversal traversal;
    TensorShape shape;
    Coordinates axes;
    View input{};
    View output{};
};

const std::vector<Layout> &layouts();

/** Those that the plans of a kind of device use. */
std::set<Traversal> traversals_of(DeviceKind kind);

/** Up to six dimensions and 2^18 elements, with any axes and views. Its traversal is not set. */
Layout random_layout(Random &random);
} // namespace clfold::validation
