#pragma once

#include "arm_compute/core/Types.h"

namespace clfold
{
enum class NanPolicy
{
    PROPAGATE, ///< A NaN makes the result NaN; an index points at the first one.
    IGNORE     ///< NaNs are left out.
};

/** Which index ARG_IDX_MAX and ARG_IDX_MIN give among equal values. */
enum class TiePolicy
{
    FIRST,
    LAST
};

/** What a reduction computes. */
struct ReduceInfo
{
    ReductionOperation op = ReductionOperation::SUM;
    /** Each in [-rank, 6), where 0 is the innermost and -1 the outermost. None means all. */
    Coordinates axes{};
    /** Whether reduced axes stay in the output, with length 1. */
    bool keep_dims = false;
    /** UNKNOWN takes the output's own type or, if it has none yet, the operation's default. */
    DataType output_type = DataType::UNKNOWN;
    NanPolicy nan = NanPolicy::PROPAGATE;
    TiePolicy tie = TiePolicy::FIRST;
    /** If not 0, what MEAN_SUM divides by in place of the number of elements. */
    uint32_t divisor = 0;
};
} // namespace clfold
