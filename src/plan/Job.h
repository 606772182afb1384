#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "src/plan/Fold.h"
#include "src/plan/Operations.h"

#include <set>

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
    /** Whether each element must be loaded on its own, by the traversal of rows. */
    bool single_elements = false;
    /** Whether its program must also run on sub-windows, whose axes fold otherwise. */
    bool takes_windows = false;
    /** If not 0, the scale operand lists where each row and its result lie, all within this many elements. */
    uint64_t listed_extent = 0;
    /** Macros that choose among the operation's variants. */
    std::set<std::string_view> flags;
    /** An operand that is not used has type UNKNOWN. */
    std::array<TensorInfo, OPERANDS> tensors;
    Axes axes;
    /** For each dimension of the output's window, its place in axes, or -1. */
    std::array<int, MAX_DIMS> window_axes{-1, -1, -1, -1, -1, -1};
    scalars_t scalars{};
};

const char *operand_name(const Job &job, size_t operand);
bool uses(const Job &job, size_t operand);
constexpr bool is_written(size_t operand)
{
    return operand == OUTPUT || operand == SUM;
}
/** Whether the output has an element for each of the input's. */
bool keeps_shape(const Job &job);
/** The bytes of one channel of an operand: the unit of its strides. */
size_t element_bytes(const Job &job, size_t operand);
/** Whether some position or count needs more than 31 bits. */
bool has_wide_indices(const Job &job);
/** At least the size of the program's entry_t. */
uint64_t entry_bytes(const Job &job);
/** Gives the job an operand whose dimension d lies along axes[first_axis + d]. A length of 1 is broadcast. */
void add_operand(Job &job, size_t operand, const TensorInfo &tensor, size_t first_axis = 0);
Problem fold(const Job &job, const Axes &axes);
} // namespace clfold::detail
