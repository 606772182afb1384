#pragma once

#include "src/tool/Layer.h"

namespace clfold::tool
{
/** For each of NumPy's axes, whether it is meant. */
using Chosen = std::vector<bool>;

/** A layer's axes, with its operation's defaults. */
struct LayerAxes
{
    Chosen chosen;
    /** Those that a scale or a bias runs along. */
    Chosen parameters;
    /** Whether axis 0 is a batch, and the parameters are for channels. */
    bool by_channel = false;
};

LayerAxes axes_of(const Layer &layer);

/** The chosen ones, in the order in which they were given. */
std::vector<size_t> axes_in_order(const Layer &layer);

Shape lengths_along(const Shape &shape, const Chosen &axes);

/** The same layer in as few dimensions as its axes, and the tensors that broadcast against it, allow. */
Layer folded(Layer layer);
} // namespace clfold::tool
