#pragma once

#include "arm_compute/core/ReduceInfo.h"
#include "arm_compute/core/Window.h"
#include "src/describe/AxisSet.h"
#include "src/describe/Job.h"

namespace clfold::detail
{
/** Checks a reduction, and throws if it is refused. What @p output leaves empty is filled in, in the job's copy. */
Job describe_reduction(const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info);

/** The same for an operation with two results. */
Job describe_pair(const TensorInfo *input, const TensorInfo *first, const TensorInfo *second, const ReduceInfo &info);

/** As describe_reduction(), within the narrower set of types that ACL's functions take. */
Job describe_acl_reduction(const TensorInfo *input, const TensorInfo *output, const ReduceInfo &info);

/** @p source may be null if beta is 0. */
Job describe_split_k(const TensorInfo *partials, const TensorInfo *source, const TensorInfo *output,
                     const SplitKInfo &info);

/** The sum of products over @p axes. With @p conjugate, a complex @p x is conjugated first. */
Job describe_dot(const TensorInfo *x, const TensorInfo *y, const TensorInfo *output, const Coordinates &axes,
                 bool conjugate);

/** Gives a reduction an operand that has its output's shape. */
void add_like_output(Job &job, size_t operand, const TensorInfo &tensor);

/** Refuses a type that cannot number @p count elements. */
void check_index_fits(DataType type, uint64_t count);

/** The part of a reduction that writes the outputs in @p window; none if that is empty. */
std::optional<Job> within_window(Job job, const Window &window);

/** What ACL's single-axis classes ask for. */
ReduceInfo single_axis(ReductionOperation op, unsigned int axis, bool keep_dims);
} // namespace clfold::detail
