#include "src/plan/Fold.h"

#include <algorithm>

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
