#pragma once

#include "src/opencl/Driver.h"

#include <chrono>
#include <functional>

namespace clfold::detail
{
/** Microseconds for each call of each of @p enqueues, which put work on @p queue. Calls go back to back in batches of
 *  about 10 ms with one wait at the end, on the host's clock, and the median of seven batches counts. Their batches
 * take turns, as the time of a launch drifts with the host's load. */
inline std::vector<double> microseconds_in_turns(const cl::CommandQueue &queue,
                                                 const std::vector<std::function<void()>> &enqueues)
{
    std::vector<size_t> calls(enqueues.size(), 1);
    const auto batch = [&](size_t n) {
        const auto start = std::chrono::steady_clock::now();
        for (size_t call = 0; call < calls[n]; ++call)
            enqueues[n]();
        CL_CALL(clFinish, queue());
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    };
    for (size_t n = 0; n < enqueues.size(); ++n)
    {
        batch(n); // drivers finish compiling and allocating at the first launch
        while (batch(n) < 7000)
            calls[n] *= 2;
    }
    constexpr size_t turns = 7;
    std::vector<std::array<double, turns>> times(enqueues.size());
    for (size_t turn = 0; turn < turns; ++turn)
        for (size_t n = 0; n < enqueues.size(); ++n)
            times[n][turn] = batch(n) / static_cast<double>(calls[n]);
    std::vector<double> medians;
    for (std::array<double, turns> &own : times)
    {
        std::sort(own.begin(), own.end());
        medians.push_back(own[turns / 2]);
    }
    return medians;
}

inline double microseconds_per_call(const cl::CommandQueue &queue, const std::function<void()> &enqueue)
{
    return microseconds_in_turns(queue, {enqueue}).front();
}
} // namespace clfold::detail
