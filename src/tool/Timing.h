#pragma once

#include <functional>

namespace clfold::tool
{
/** Microseconds for each call of @p enqueue, which puts work on the scheduler's queue. Calls go back to back in batches
 *  of about 10 ms with one wait at the end, on the host's clock, and the median batch counts. */
double microseconds_per_call(const std::function<void()> &enqueue);

/** GB/s: the better of a streaming read and a buffer copy. */
double measure_memory_limit();

/** Microseconds for each launch of an empty kernel. */
double measure_launch();
} // namespace clfold::tool
