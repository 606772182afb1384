#pragma once

#include "src/tool/Instance.h"
#include "tests/reference/Elements.h"

namespace clfold::tool
{
/** Results, and byte offsets in them, each with what should be there. */
using Sample = std::vector<std::tuple<size_t, size_t, reference::Expectation>>;

/** What the reference gives for some outputs, on the data that fill_and_verify() makes. It does not use the device. */
Sample expected_sample(Instance &instance);

/** Fills the allocated inputs on the device, calls @p run once, and compares the sample.
 *  Throws if an output is wrong; else returns the largest error, as a share of 1 + |expected|. */
double fill_and_verify(Instance &instance, const Sample &sample, const std::function<void()> &run);
} // namespace clfold::tool
