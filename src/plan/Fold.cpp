#include "src/plan/Fold.h"

#include <algorithm>
#include <numeric>

namespace clfold::detail
{
namespace
{
/** A stride of 0 repeats the data, so it goes last: 0 - 1 wraps. */
bool is_inside(const Axis &a, const Axis &b)
{
    return a.stride[INPUT] - 1 < b.stride[INPUT] - 1;
}

bool runs_on(const Axis &inner, const Axis &outer)
{
    return std::equal(
        inner.stride.begin(), inner.stride.end(), outer.stride.begin(),
        [&](uint64_t inner_stride, uint64_t outer_stride) { return inner_stride * inner.length == outer_stride; });
}

Axes merged(const Axes &axes)
{
    Axes result;
    for (const Axis &axis : axes)
    {
        if (!result.empty() && runs_on(result.back(), axis))
            result.back().length *= axis.length;
        else
            result.push_back(axis);
    }
    return result;
}

/** The output's innermost axis goes first, if it is among these; or second, after a vector or two of the input's. */
bool bring_forward(Axes &axes, uint64_t vector)
{
    constexpr uint64_t near = 1024; // elements, which a tile or a cache holds in any order
    Axis *const stored =
        std::find_if(axes.begin(), axes.end(), [](const Axis &axis) { return axis.stride[OUTPUT] == 1; });
    if (stored == axes.end() || stored->stride[INPUT] == 1 || stored->stride[INPUT] * stored->length <= near)
        return false;
    Axis rest = axes.front();
    const uint64_t inner = rest.length <= 4 * vector ? rest.length : std::gcd(rest.length, 2 * vector);
    const bool stays = rest.stride[INPUT] == 1 && inner >= std::min(vector, rest.length);
    std::rotate(axes.begin() + (stays ? 1 : 0), stored, stored + 1);
    if (stays && inner < rest.length)
    {
        axes.begin()->length = inner;
        rest.length /= inner;
        for (uint64_t &stride : rest.stride)
            stride *= inner;
        axes.insert(axes.begin() + 2, rest);
    }
    return true;
}
} // namespace

Problem fold(const Axes &axes, bool keep_index_order)
{
    Axes kept;
    Axes reduced;
    for (const Axis &axis : axes)
    {
        Axes &own = axis.reduced ? reduced : kept;
        const bool sorts = !axis.reduced || !keep_index_order;
        if (axis.length > 1)
            own.insert(sorts ? std::upper_bound(own.begin(), own.end(), axis, is_inside) : own.end(), axis);
    }
    if (reduced.empty())
        reduced.push_back({1, {}, true});
    return {merged(kept), merged(reduced)};
}

bool order_for_stores(Problem &problem, uint64_t vector, bool only_kept)
{
    const auto starts_with_neighbours = [](const Axes &axes) {
        return !axes.empty() && axes.front().stride[INPUT] == 1;
    };
    return (starts_with_neighbours(problem.kept) || starts_with_neighbours(problem.reduced)) &&
           (bring_forward(problem.kept, vector) || (!only_kept && bring_forward(problem.reduced, vector)));
}

uint64_t outputs_inside(const Axes &axes, size_t kept)
{
    uint64_t outputs = 1;
    for (size_t n = 0; n < axes.size(); ++n)
        if (!axes[n].reduced && (n < kept ? !is_inside(axes[kept], axes[n]) : is_inside(axes[n], axes[kept])))
            outputs *= axes[n].length;
    return outputs;
}

Problem fold(const Job &job)
{
    return fold(job.axes, finds_index(job));
}
} // namespace clfold::detail
