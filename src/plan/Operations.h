#pragma once

#include "arm_compute/core/Types.h"

#include <string_view>
#include <vector>

namespace clfold::detail
{
/** What an operation's result is, which settles its type. */
enum class Result
{
    Index,     ///< A position.
    Element,   ///< One of the inputs.
    Average,   ///< Within the inputs' range, and exact on integers.
    Total,     ///< Exact on integers.
    Magnitude, ///< Exact on integers if the output is one too; may pass 64 bits otherwise.
    Real       ///< Never an integer.
};

/** What an operation does with the two channels of a complex element. */
enum class Channels
{
    Refused,
    Apart, ///< Reduces each on its own.
    Pooled ///< Reduces both into a real result.
};

struct Operation
{
    ReductionOperation id;
    /** The tool's name for it, and that of its header in cl_kernels/operations. */
    std::string_view name;
    Result result;
    Channels channels;
    /** The size of its state_t, in words as wide as its widest member. */
    uint32_t real_words;
    uint32_t integer_words;
};

const std::vector<Operation> &operations();
const Operation &operation_of(ReductionOperation id);
} // namespace clfold::detail
