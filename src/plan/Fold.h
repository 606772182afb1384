#pragma once

#include "src/describe/Job.h"

namespace clfold::detail
{
/** The work in as few dimensions as its strides allow, innermost first. */
struct Problem
{
    Axes kept;
    /** Never empty. */
    Axes reduced;
};

/** Drops axes of length 1, sorts the others by their stride in the input, and merges those that run on.
 *  With @p keep_index_order the reduced axes are not sorted, so that positions count through them as given. */
Problem fold(const Axes &axes, bool keep_index_order);

Problem fold(const Job &job);

/** The outputs that folding numbers from one position of a @p kept axis to its next. */
uint64_t outputs_inside(const Axes &axes, size_t kept);
} // namespace clfold::detail
