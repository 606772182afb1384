#pragma once

#include "arm_compute/core/Types.h"

namespace clfold
{
struct TopKInfo
{
    /** From 0 to the length of the axis. */
    size_t k = 1;
    /** In [-rank, 6). */
    int axis = 0;
    bool smallest = false;
};

struct CumSumInfo
{
    /** In [-rank, 6). */
    int axis = 0;
    /** Whether each sum leaves its own element out. */
    bool exclusive = false;
    /** Whether the sums start from the end. */
    bool reverse = false;
};

struct SampleInfo
{
    /** What the logits are divided by. 0 gives the argmax. */
    double temperature = 1;
    /** Only this many of the best can be drawn. 0 keeps all. */
    size_t k = 0;
    /** Of those, only the fewest whose probability is at least this, from 0 to 1. */
    double top_p = 1;
    /** In [-rank, 6). */
    int axis = 0;
};
} // namespace clfold
