#pragma once

#include "arm_compute/core/SelectionInfo.h"
#include "tests/reference/Elements.h"

/** Each says what the results of the n-th row should be. */
namespace clfold::reference
{
void check_top_k(const TopKInfo &info, const Tensor &input, const Tensor &values, const Tensor &indices, uint64_t n,
                 const Expect &expect);

/** Only every @p step-th, and the last. */
void check_cumsum(const CumSumInfo &info, const Tensor &input, const Tensor &output, uint64_t n, uint64_t step,
                  const Expect &expect);

void check_sample(const SampleInfo &info, const Tensor &input, const Tensor &uniform, const Tensor &output, uint64_t n,
                  const Expect &expect);
} // namespace clfold::reference
