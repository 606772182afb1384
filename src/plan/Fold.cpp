#include "src/plan/Fold.h"

#include <algorithm>

namespace clfold::detail
{
namespace
{
void sort_by_input_stride(Axes &axes)
{
    // A stride of 0 repeats the data, so it goes last: 0 - 1 wraps.
    std::stable_sort(axes.begin(), axes.end(),
                     [](const Axis &a, const Axis &b) { return a.stride[INPUT] - 1 < b.stride[INPUT] - 1; });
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
        if (axis.length > 1)
            (axis.reduced ? reduced : kept).push_back(axis);

    sort_by_input_stride(kept);
    if (!keep_index_order)
        sort_by_input_stride(reduced);
    if (reduced.empty())
        reduced.push_back({1, {}, true});
    return {merged(kept), merged(reduced)};
}

Problem fold(const Job &job)
{
    return fold(job.axes, job.operation->result == Result::Index);
}
} // namespace clfold::detail
