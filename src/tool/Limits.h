#pragma once

#include <functional>

/** What the scheduler's device can do at best, timed as layers are. */
namespace clfold::tool
{
/** GB/s: the better of a streaming read and a buffer copy. */
double measure_memory_limit();

/** Launches an empty kernel, and flushes. */
std::function<void()> empty_launch();
} // namespace clfold::tool
