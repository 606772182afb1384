#pragma once

#include "arm_compute/core/ReduceInfo.h"
#include "tests/reference/Elements.h"

namespace clfold::reference
{
/** Says what the n-th element of a reduction's output should be. */
void check_reduction(const ReduceInfo &info, const Tensor &input, const Tensor &output, uint64_t n,
                     const Expect &expect);

/** The same for an operation that has a @p second result, or none. */
void check_reduction(ReduceInfo info, const Tensor &input, const Tensor &first, const std::optional<Tensor> &second,
                     uint64_t n, const Expect &expect);

/** The same for the sum of products, where @p y may broadcast. */
void check_dot(const Coordinates &axes, bool conjugate, const Tensor &x, Tensor y, const Tensor &output, uint64_t n,
               const Expect &expect);
} // namespace clfold::reference
