#include "src/plan/Arguments.h"

namespace clfold::detail
{
namespace
{
using Indices = SmallVector<index_t, 256>;

template <typename Words, typename Value>
void append(Words &words, const Value &value)
{
    std::array<uint64_t, sizeof(Value) / sizeof(uint64_t)> copy{};
    static_assert(sizeof(copy) == sizeof(value));
    std::memcpy(copy.data(), &value, sizeof(value));
    words.append(copy.data(), copy.data() + copy.size());
}

Indices geometry_and_own(const Launch &launch)
{
    const auto operands = touched_operands(launch);
    Indices indices;
    append(indices, launch.work);
    for (const Axes *axes : {&launch.axes.reduced, &launch.axes.kept})
        for (const Axis &axis : *axes)
        {
            append(indices, launch.divisor(axis.length));
            for (const size_t operand : operands)
                indices.push_back(axis.stride[operand]);
        }
    if (launch.switches.CAUSAL)
        append(indices, launch.causal);
    indices.append(launch.own.begin(), launch.own.end());
    return indices;
}
} // namespace

SmallVector<size_t, OPERANDS> touched_operands(const Launch &launch)
{
    SmallVector<size_t, OPERANDS> operands;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (launch.switches.ACCESS[operand] != UNTOUCHED)
            operands.push_back(operand);
    return operands;
}

ArgumentWords pack_arguments(const Job &job, const Launch &launch)
{
    ArgumentWords words;
    while (words.size() < launch.switches.SLOTS + (launch.switches.HAS_WORKSPACE ? 1 : 0))
        words.push_back(0);
    append(words, job.scalars);
    Indices indices = geometry_and_own(launch);
    indices.push_back(0); // the filler, which is then rounded up to a word
    if (launch.switches.WIDE_INDICES)
        words.append(indices.begin(), indices.end());
    else
        for (size_t n = 0; n < indices.size(); n += 2)
            words.push_back((indices[n] & UINT32_MAX) | (n + 1 < indices.size() ? indices[n + 1] << 32U : 0));
    return words;
}
} // namespace clfold::detail
