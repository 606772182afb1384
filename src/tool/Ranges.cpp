#include "src/tool/Ranges.h"

#include "src/core/Require.h"

#include <cmath>

namespace clfold::tool
{
namespace
{
/** A share of the way through each range, by ratios. */
Layer at_share(const Layer &ranged, double share)
{
    Layer layer = ranged;
    std::vector<size_t> changed;
    for (size_t axis = 0; axis < layer.shape.size(); ++axis)
    {
        if (ranged.largest[axis] == 0)
            continue;
        const auto least = static_cast<double>(std::max<size_t>(ranged.least[axis], 1));
        const double length = least * std::pow(static_cast<double>(ranged.largest[axis]) / least, share);
        changed.push_back(layer.shape[axis] =
                              share == 0 ? ranged.least[axis] : static_cast<size_t>(std::llround(length)));
    }
    // Another tensor's own ranges follow the axes that they broadcast against.
    for (std::optional<Layer::Extra> *const extra :
         {&layer.scale, &layer.bias, &layer.mask, &layer.residual, &layer.lengths, &layer.with})
        for (size_t n = 0; *extra && n < (*extra)->largest.size(); ++n)
        {
            const auto same = std::find(ranged.largest.rbegin(), ranged.largest.rend(), (*extra)->largest[n]);
            const size_t aligned = n + layer.shape.size() - (*extra)->largest.size();
            const bool is_aligned = aligned < layer.shape.size() && ranged.largest[aligned] == (*extra)->largest[n];
            if ((*extra)->largest[n] > 0 && same != ranged.largest.rend())
                (*extra)->shape->at(n) =
                    layer.shape[is_aligned ? aligned : static_cast<size_t>(ranged.largest.rend() - same - 1)];
        }
    std::string lengths = detail::listed(changed);
    lengths.erase(std::remove(lengths.begin(), lengths.end(), ' '), lengths.end());
    layer.name += "@" + lengths;
    return layer;
}
} // namespace

std::vector<Layer> at_some_lengths(const Layer &layer)
{
    if (layer.largest.empty())
        return {layer};
    std::vector<Layer> all;
    for (const double share : {0.0, 0.35, 0.6, 0.8, 0.93, 1.0})
        if (Layer one = at_share(layer, share); all.empty() || one.shape != all.back().shape)
            all.push_back(std::move(one));
    return all;
}
} // namespace clfold::tool
