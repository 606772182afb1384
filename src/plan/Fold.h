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

/** If a layer's output has another innermost axis than its input, and those are far apart there, brings it forward so
 *  that neighbouring work-items store neighbouring elements. Returns whether it did.
 *  The launches of a split must number the outputs alike, so a gather orders @p only_kept axes. */
bool order_for_stores(Problem &problem, uint64_t vector, bool only_kept);

/** The outputs that folding numbers from one position of a @p kept axis to its next. */
uint64_t outputs_inside(const Axes &axes, size_t kept);
} // namespace clfold::detail
