#pragma once

#include "src/tool/Instance.h"
#include "tests/reference/Elements.h"

namespace clfold::tool
{
/** Fills the inputs on the device, runs the layer once, and compares a sample of its outputs with the reference. */
reference::Verdict fill_and_verify(Instance &instance);
} // namespace clfold::tool
