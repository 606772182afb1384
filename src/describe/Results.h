#pragma once

#include "src/describe/TypeRules.h"

namespace clfold::detail
{
/** @p output, with what it leaves empty taken from the @p model. Its lengths change as the model's do and, if it had no
 *  shape, it gets room for the largest. */
TensorInfo filled_in(TensorInfo output, const TensorInfo &model);

/** The same for one of a job's results, which must have the model's shape and one of the @p types: by default the
 * first.
 */
TensorInfo checked_result(const Job &job, size_t operand, const TensorInfo *given, TensorInfo model,
                          const DataTypes &types);

/** @p tensor, without some axes or with lengths of 1 in their places. */
TensorInfo reduced(TensorInfo tensor, AxisSet axes, bool keep_dims);

/** @p tensor, with another length along one dimension. A @p largest of 0 says that it does not change. */
TensorInfo with_length(TensorInfo tensor, size_t dimension, size_t length, size_t largest);
} // namespace clfold::detail
