#pragma once

#include "src/tool/Instance.h"

namespace clfold::tool
{
/** Fills the inputs on the device, runs the layer once, and compares a sample of its outputs with the reference.
 *  Throws if one is wrong; else returns the largest error, as a share of 1 + |expected|. */
double fill_and_verify(Instance &instance);
} // namespace clfold::tool
