#pragma once

#include "arm_compute/core/CL/OpenCL.h"

#include <chrono>
#include <functional>

namespace clfold::detail
{
/** Microseconds for each call of @p enqueue, which puts work on @p queue. Calls go back to back in batches of about
 *  10 ms with one wait at the end, on the host's clock, and the median of seven batches counts. */
inline double microseconds_per_call(const cl::CommandQueue &queue, const std::function<void()> &enqueue)
{
    size_t calls = 1;
    const auto batch = [&] {
        const auto start = std::chrono::steady_clock::now();
        for (size_t call = 0; call < calls; ++call)
            enqueue();
        queue.finish();
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    };
    batch(); // drivers finish compiling and allocating at the first launch
    while (batch() < 7000)
        calls *= 2;
    std::array<double, 7> batches{};
    std::generate(batches.begin(), batches.end(), batch);
    std::sort(batches.begin(), batches.end());
    return batches[batches.size() / 2] / static_cast<double>(calls);
}
} // namespace clfold::detail
