#include "src/plan/Arguments.h"

namespace clfold::detail
{
namespace
{
template <typename Word, typename Value>
void append(std::vector<Word> &words, const Value *values, size_t count = 1)
{
    const size_t start = words.size();
    words.resize(start + divide_up(count * sizeof(Value), sizeof(Word)));
    std::memcpy(&words[start], values, count * sizeof(Value));
}
} // namespace

std::vector<size_t> touched_operands(const Launch &launch)
{
    std::vector<size_t> operands;
    for (size_t operand = 0; operand < OPERANDS; ++operand)
        if (launch.switches.ACCESS[operand] != UNTOUCHED)
            operands.push_back(operand);
    return operands;
}

std::vector<uint64_t> pack_arguments(const Job &job, const Launch &launch)
{
    const std::vector<size_t> operands = touched_operands(launch);
    std::vector<index_t> indices;
    append(indices, &launch.work);
    for (const Axes *axes : {&launch.axes.reduced, &launch.axes.kept})
        for (const Axis &axis : *axes)
        {
            const divisor_t length = launch.divisor(axis.length);
            append(indices, &length);
            for (const size_t operand : operands)
                indices.push_back(axis.stride[operand]);
            if (operands.empty()) // C has no empty arrays
                indices.push_back(0);
        }
    indices.insert(indices.end(), launch.own.begin(), launch.own.end());
    indices.push_back(0); // the filler, which is then rounded up to a word

    std::vector<uint64_t> words(operands.size() + (launch.switches.HAS_WORKSPACE ? 1 : 0));
    append(words, &job.scalars);
    const std::vector<uint32_t> narrow(indices.begin(), indices.end());
    if (launch.switches.WIDE_INDICES)
        append(words, indices.data(), indices.size());
    else
        append(words, narrow.data(), narrow.size());
    return words;
}
} // namespace clfold::detail
