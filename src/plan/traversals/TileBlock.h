#pragma once

#include "src/plan/Fold.h"

namespace clfold::detail
{
/** What one step of a tile's group covers: some elements of each of some outputs, which lie in one flat stretch. */
struct Block
{
    uint64_t outputs = 1;
    uint64_t elements = 1;
    /** The input elements from its first to just past its last. */
    uint64_t extent = 1;
    /** Whether a layer's results for it follow each other, in any order but with no gaps. */
    bool dense_output = true;
};

/** The largest block with few gaps that has at most this extent and this many outputs. */
Block largest_block(const Problem &problem, uint64_t most_extent, uint64_t most_outputs);

/** The first positions of some axes: all of the inner ones, and some of the next. */
struct Prefix
{
    uint64_t positions = 1;
    /** The positions up to the end of that next axis. */
    uint64_t span = 1;
};

Prefix longest_prefix(const Axes &axes, uint64_t most_positions);
} // namespace clfold::detail
