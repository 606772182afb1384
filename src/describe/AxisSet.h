#pragma once

#include "arm_compute/core/TensorInfo.h"

#include <bitset>

namespace clfold::detail
{
using AxisSet = std::bitset<MAX_DIMS>;

/** Counts negative axes from the rank that the input's shape was written with. Refuses repeated ones, and those
 *  outside [-rank, 6). */
AxisSet resolve_axes(const Coordinates &axes, const TensorInfo &input);

size_t one_axis(int axis, const TensorInfo &input);

/** Counts negative axes as ACL does, without trailing lengths of 1, and returns them as dimensions. ACL's classes that
 *  are @p within_rank refuse an axis past those. */
Coordinates acl_axes(const Coordinates &axes, const TensorInfo *input, bool within_rank);
} // namespace clfold::detail
