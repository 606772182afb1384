#pragma once

#include "src/plan/Plan.h"

/** The traversals that take an output's run as a stream of vectors. */
namespace clfold::detail
{
/** Starts a launch whose work-items load up to @p elements at once, in vectors of @p width if the run is dense in each
 * of the @p streamed operands, and long enough. */
Launch start_stream(const Layout &layout, std::string_view traversal, uint64_t width, uint64_t elements,
                    std::initializer_list<size_t> streamed);

/** A @p plain plan has programs that serve any lengths and strides. */
Plan plan_scan(const Layout &layout, uint64_t workspace_limit, bool plain);

/** Of a top-k or a sample. Refuses a k so large that it needs more than the limit. */
Plan plan_selection(const Layout &layout, uint64_t workspace_limit, bool plain);
} // namespace clfold::detail
