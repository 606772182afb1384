#include "src/describe/Contract.h"

namespace clfold::detail
{
// Granlund and Montgomery's division by multiplication: the multiplier is (2^shift - value) * 2^bits / value + 1.
divisor_t divisor_of(uint64_t value, bool wide)
{
    uint64_t shift = 0;
    while (uint64_t{1} << shift < value)
        ++shift;
    if (!wide)
        return {value, (((uint64_t{1} << shift) - value) << 32U) / value + 1, shift};
    // Long division, as not every processor has integers of 128 bits.
    uint64_t quotient = 0;
    uint64_t rest = (uint64_t{1} << shift) - value;
    for (int bit = 0; bit < 64; ++bit)
    {
        const bool fits = 2 * rest >= value;
        quotient = 2 * quotient + (fits ? 1 : 0);
        rest = 2 * rest - (fits ? value : 0);
    }
    return {value, quotient + 1, shift};
}
} // namespace clfold::detail
