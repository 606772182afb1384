#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** The launch of the traversal that suits a layout. It has one part. */
Launch choose_launch(const Layout &layout);
} // namespace clfold::detail
