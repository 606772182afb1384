#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "src/plan/Fold.h"
#include "src/plan/Operations.h"

namespace clfold::detail
{
/** The types that a program computes in. */
struct Arithmetic
{
    bool exact = false;       ///< In integers.
    bool wide_values = false; ///< In long or double, not int or float.
    bool wide_sums = false;
    bool uses_double = false;
};

/** Checked work, free of any device: all that the planner and the kernels need to know. */
struct Job
{
    const Operation *operation = nullptr;
    Arithmetic arithmetic;
    bool ignores_nan = false;
    bool last_tie = false;
    /** An operand that is not used has type UNKNOWN. */
    std::array<TensorInfo, OPERANDS> tensors;
    Axes axes;
    /** For each dimension of the output's window, its place in axes, or -1. */
    std::array<int, MAX_DIMS> window_axes{-1, -1, -1, -1, -1, -1};
    scalars_t scalars{};
};

const char *operand_name(size_t operand);
bool uses(const Job &job, size_t operand);
/** The bytes of one channel of an operand: the unit of its strides. */
size_t element_bytes(const Job &job, size_t operand);
/** Whether some position or count needs more than 31 bits. */
bool has_wide_indices(const Job &job);
/** At least the size of the program's accumulator_t. */
uint64_t accumulator_bytes(const Job &job);
Problem fold(const Job &job, const Axes &axes);
} // namespace clfold::detail
