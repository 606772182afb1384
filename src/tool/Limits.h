#pragma once

/** What the scheduler's device can do at best, timed as layers are. */
namespace clfold::tool
{
/** GB/s: the better of a streaming read and a buffer copy. */
double measure_memory_limit();

/** Microseconds for each launch of an empty kernel. */
double measure_launch();
} // namespace clfold::tool
