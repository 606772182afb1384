#pragma once

#include <cstdint>

namespace clfold::detail
{
constexpr uint64_t divide_up(uint64_t n, uint64_t divisor)
{
    return (n + divisor - 1) / divisor;
}

constexpr uint64_t round_up(uint64_t n, uint64_t multiple)
{
    return divide_up(n, multiple) * multiple;
}

/** At least 1. */
constexpr uint64_t power_of_two_below(uint64_t n)
{
    uint64_t power = 1;
    while (power <= n / 2)
        power *= 2;
    return power;
}

constexpr uint64_t power_of_two_above(uint64_t n)
{
    return power_of_two_below(2 * n - 1);
}

/** The size of the fewest equal shares of @p n, none above @p most. */
constexpr uint64_t equal_share(uint64_t n, uint64_t most)
{
    return divide_up(n, divide_up(n, most));
}
} // namespace clfold::detail
