#pragma once

#include "tests/reference/Elements.h"

namespace clfold::reference
{
/** ONNX's, or ACL's if it @p keeps_last_window. The info must name its axes. */
TensorShape pooled_shape(const PoolInfo &info, TensorShape input, bool keeps_last_window = false);

/** Says what the n-th output should be. Returns the position of its window's first maximum, if it has any elements. */
std::optional<Coordinates> check_pool(const PoolInfo &info, const Tensor &input, const Tensor &output, uint64_t n,
                                      const Expect &expect);
} // namespace clfold::reference
