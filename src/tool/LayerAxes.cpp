#include "src/tool/LayerAxes.h"

#include "src/core/Require.h"

namespace clfold::tool
{
using namespace detail;

namespace
{
/** The layer's axes or, if it names none, those from @p usual_first on. */
Chosen chosen_axes(const Layer &layer, size_t usual_first)
{
    const auto rank = static_cast<int>(layer.shape.size());
    Chosen chosen(layer.shape.size());
    for (size_t axis = usual_first; axis < chosen.size() && layer.axes.empty() && !layer.no_axes; ++axis)
        chosen[axis] = true;
    for (const int axis : layer.axes)
    {
        require(axis >= -rank && axis < rank, "axis ", axis, " is outside [", -rank, ", ", rank, ") for the shape (",
                listed(layer.shape), ")");
        const auto index = static_cast<size_t>(axis < 0 ? axis + rank : axis);
        require(!chosen[index], "axis ", index, " is repeated in (", listed(layer.axes), ")");
        chosen[index] = true;
    }
    return chosen;
}

/** Axis 0 is the batch, so the channels are the other axis that is kept. */
Chosen channel_axis(const Layer &layer, Chosen axes)
{
    require(axes.size() >= 2, layer.op, " needs a batch and channels, but the shape is (", listed(layer.shape), ")");
    axes.flip();
    axes[0] = false;
    require(std::count(axes.begin(), axes.end(), true) == 1, layer.op,
            " must keep exactly one axis besides 0, for the channels, but its axes are (", listed(layer.axes),
            ") of the shape (", listed(layer.shape), ")");
    return axes;
}

/** With the input's rank: from its usual shape, along @p axes, or else from one that broadcasts. */
Shape aligned_shape(const Layer::Extra &extra, const char *name, const Shape &input, const Chosen &axes)
{
    const Shape usual = lengths_along(input, axes);
    const Shape own = extra.shape.value_or(usual);
    Shape aligned(input.size(), 1);
    bool fits = own.size() <= input.size();
    for (size_t axis = 0; axis < input.size() && fits; ++axis)
    {
        if (own == usual)
            aligned[axis] = axes[axis] ? input[axis] : 1;
        else if (axis + own.size() >= input.size())
            aligned[axis] = own[axis + own.size() - input.size()];
        fits = aligned[axis] == 1 || aligned[axis] == input[axis];
    }
    require(fits, extra.called(name), " has shape (", listed(own), "), and must have (", listed(usual),
            ") or broadcast to (", listed(input), ")");
    return aligned;
}
} // namespace

LayerAxes axes_of(const Layer &layer)
{
    const bool by_channel = layer.op == "instance_norm" || layer.op == "group_norm";
    const Chosen chosen =
        chosen_axes(layer, reduction_of(layer) != nullptr || layer.op == "quantize" || layer.op == "convert" ? 0
                           : by_channel || pooling_of(layer)                                                 ? 2
                                                             : layer.shape.size() - 1);
    return {chosen, by_channel ? channel_axis(layer, chosen) : chosen, by_channel};
}

std::vector<size_t> axes_in_order(const Layer &layer)
{
    const Chosen chosen = axes_of(layer).chosen;
    std::vector<size_t> axes;
    for (const int axis : layer.axes)
        axes.push_back(static_cast<size_t>(axis < 0 ? axis + static_cast<int>(chosen.size()) : axis));
    for (size_t axis = 0; axis < chosen.size() && layer.axes.empty(); ++axis)
        if (chosen[axis])
            axes.push_back(axis);
    return axes;
}

Shape lengths_along(const Shape &shape, const Chosen &axes)
{
    Shape lengths;
    for (size_t axis = 0; axis < axes.size(); ++axis)
        if (axes[axis])
            lengths.push_back(shape[axis]);
    return lengths;
}

Layer folded(Layer layer)
{
    const LayerAxes axes = axes_of(layer);
    const std::vector<size_t> in_order = axes_in_order(layer);
    const Shape input = layer.shape;
    const Chosen all(input.size(), true);
    std::vector<Shape *> shapes{&layer.shape};
    const auto align = [&](std::optional<Layer::Extra> &extra, const char *name, const Chosen &along) {
        if (extra)
            shapes.push_back(&extra->shape.emplace(aligned_shape(*extra, name, input, along)));
    };
    align(layer.scale, "scale", axes.parameters);
    align(layer.bias, "bias", axes.parameters);
    align(layer.mask, "mask", all);
    align(layer.residual, "residual", all);
    align(layer.with, "second input", all);

    // Neighbours join if everything treats them alike. Lengths of 1 go, but a batch, channels and windows keep their
    // places.
    const auto is_fixed = [&](size_t axis) {
        return axes.by_channel ? axis == 0 || axes.parameters[axis] : pooling_of(layer) && axes.chosen[axis];
    };
    std::vector<size_t> firsts;
    for (size_t axis = 0; axis < input.size(); ++axis)
    {
        const auto alike = [&](const Shape *shape) { return ((*shape)[axis] == 1) == ((*shape)[firsts.back()] == 1); };
        const bool joins = !firsts.empty() && !is_fixed(firsts.back()) &&
                           axes.chosen[axis] == axes.chosen[firsts.back()] &&
                           std::all_of(shapes.begin(), shapes.end(), alike);
        if (is_fixed(axis) || (input[axis] != 1 && !joins))
            firsts.push_back(axis);
    }
    require(firsts.size() <= MAX_DIMS, "the shape (", listed(input), ") folds only into ", firsts.size(),
            " dimensions along these axes, and the limit is ", MAX_DIMS);

    for (Shape *const shape : shapes)
    {
        Shape lengths(firsts.size(), 1);
        for (size_t n = 0; n < firsts.size(); ++n)
            for (size_t axis = firsts[n]; axis < (n + 1 < firsts.size() ? firsts[n + 1] : input.size()); ++axis)
                lengths[n] = checked_size(lengths[n], (*shape)[axis]);
        *shape = lengths;
    }
    if (layer.op == "convert") // which takes no axes
        return layer;
    layer.axes.clear();
    for (const size_t axis : in_order)
        if (const auto first = std::find(firsts.begin(), firsts.end(), axis); first != firsts.end())
            layer.axes.push_back(static_cast<int>(first - firsts.begin()));
    layer.no_axes = layer.axes.empty();
    return layer;
}
} // namespace clfold::tool
