#pragma once

#include "src/tool/Layer.h"

namespace clfold::tool
{
/** The layer itself or, if its lengths are ranges, the layer at both their ends and at a few lengths between. */
std::vector<Layer> at_some_lengths(const Layer &layer);
} // namespace clfold::tool
