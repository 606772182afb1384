#pragma once

#include "arm_compute/core/ReduceInfo.h"
#include "tests/reference/Elements.h"

namespace clfold::reference
{
/** Compares the n-th element of a reduction's output with what it should be. */
void check_reduction(const ReduceInfo &info, const Tensor &input, const Tensor &output, uint64_t n, Verdict &verdict);
} // namespace clfold::reference
