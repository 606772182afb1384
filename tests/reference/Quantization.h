#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "tests/reference/Elements.h"

/** These are exact: they divide in F32, as the host does. */
namespace clfold::reference
{
/** Says what the n-th slice's scale should be, its zero point unless @p zero_points is null, and every @p step-th code.
 */
void check_quantize(const QuantizeInfo &info, const Tensor &input, const Tensor &codes, const Tensor &scales,
                    const Tensor *zero_points, uint64_t n, uint64_t step, const Expect &expect);

/** Says what the n-th element should be. */
void check_convert(const Tensor &input, const Tensor &output, uint64_t n, const Expect &expect);
} // namespace clfold::reference
