#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** A pooling's only launch. A @p plain one has a program that serves any lengths and strides. */
Launch launch_windows(const Layout &layout, bool plain);
} // namespace clfold::detail
