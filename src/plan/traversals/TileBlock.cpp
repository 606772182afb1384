#include "src/plan/traversals/TileBlock.h"

#include "src/core/Rounding.h"

#include <algorithm>

namespace clfold::detail
{
namespace
{
/** Only an axis of stride 0 could bring a tile more; its kernel counts them in 32 bits. */
constexpr uint64_t most_elements = uint64_t{1} << 20U;

/** How many positions of an axis add at most this distance. */
uint64_t within(const Axis &axis, uint64_t distance)
{
    return axis.stride[INPUT] == 0 ? axis.length : std::min(axis.length - 1, distance / axis.stride[INPUT]) + 1;
}
} // namespace

Block largest_block(const Problem &problem, uint64_t most_extent, uint64_t most_outputs)
{
    Block block;
    uint64_t output_extent = 1;
    auto kept = problem.kept.begin();
    auto reduced = problem.reduced.begin();
    while (kept != problem.kept.end() || reduced != problem.reduced.end())
    {
        const bool reduces = kept == problem.kept.end() ||
                             (reduced != problem.reduced.end() && reduced->stride[INPUT] < kept->stride[INPUT]);
        const Axis &axis = *(reduces ? reduced++ : kept++);
        if (axis.stride[INPUT] > 2 * block.outputs * block.elements)
            break;
        const uint64_t most = std::min(within(axis, most_extent - block.extent),
                                       reduces ? most_elements / block.elements : most_outputs / block.outputs);
        // Equal shares, if the axis takes only a few.
        const uint64_t taken = equal_share(axis.length, most);
        // A last, smaller block must be dense too.
        block.dense_output =
            taken == 1 || taken == axis.length || axis.stride[OUTPUT] == block.outputs * block.elements;
        output_extent += (taken - 1) * axis.stride[OUTPUT];
        (reduces ? block.elements : block.outputs) *= taken;
        block.extent += (taken - 1) * axis.stride[INPUT];
        if (taken < axis.length)
            break;
    }
    // Results take no more room than the input.
    block.dense_output &= output_extent == block.outputs * block.elements && output_extent <= block.extent;
    return block;
}

Prefix longest_prefix(const Axes &axes, uint64_t most_positions)
{
    Prefix prefix;
    for (const Axis &axis : axes)
    {
        const uint64_t taken = std::min(axis.length, most_positions / prefix.positions);
        if (taken <= 1)
            break;
        prefix = {prefix.positions * taken, prefix.span * axis.length};
        if (taken < axis.length)
            break;
    }
    return prefix;
}
} // namespace clfold::detail
