#pragma once

#include "arm_compute/core/Types.h"

namespace clfold
{
enum class NanPolicy
{
    PROPAGATE, ///< A NaN makes the result NaN; an index points at the first one.
    IGNORE     ///< NaNs are left out.
};

/** Which index the ARG_IDX operations give among equal values. */
enum class TiePolicy
{
    FIRST,
    LAST
};

/** What a reduction computes. */
struct ReduceInfo
{
    ReductionOperation op = ReductionOperation::SUM;
    /** Each in [-rank, 6), where 0 is the innermost and -1 the outermost that the shape was written with.
     *  None means all, unless noop_with_empty_axes. */
    Coordinates axes{};
    /** Whether reduced axes stay in the output, with length 1. */
    bool keep_dims = false;
    /** UNKNOWN takes the output's own type or, if it has none yet, the operation's default. */
    DataType output_type = DataType::UNKNOWN;
    NanPolicy nan = NanPolicy::PROPAGATE;
    TiePolicy tie = TiePolicy::FIRST;
    /** If not 0, what MEAN_SUM divides by in place of the number of elements. */
    uint32_t divisor = 0;
    /** UNKNOWN picks one that keeps the promised accuracy. F64 asks for more; a type that would lose some is refused.
     */
    DataType accumulator_type = DataType::UNKNOWN;
    /** The output becomes alpha * result + beta * its old contents, rounded once. With beta 0 those are not read. */
    double alpha = 1;
    double beta = 0;
    /** VARIANCE divides by the number of elements less this: 1 for the unbiased estimate. */
    double correction = 0;
    /** Whether no axes mean that none is reduced, as in ONNX: SUM_SQUARE then squares each element. */
    bool noop_with_empty_axes = false;
};

/** The sum of a split matrix product's partitions: alpha * sum + beta * source, rounded once. */
struct SplitKInfo
{
    /** The dimension that counts the partitions. */
    unsigned int axis = 2;
    /** F32 or F64 for floats, S32 for bytes; UNKNOWN picks the narrower. */
    DataType accumulator_type = DataType::UNKNOWN;
    double alpha = 1;
    double beta = 0;
};
} // namespace clfold
