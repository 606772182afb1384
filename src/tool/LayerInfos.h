#pragma once

#include "src/tool/Call.h"
#include "src/tool/LayerAxes.h"

/** A layer's tensors, as the library's infos. */
namespace clfold::tool
{
TensorInfo input_info(const Layer &layer);

/** Holds only what the layer says. @p reduction is its operation, if it is one. */
TensorInfo output_info(const Layer &layer, const TensorInfo &input, const detail::Operation *reduction);

/** Unless it says otherwise, an extra tensor has the input's lengths along @p axes. */
void add_extra(Call &call, size_t operand, const char *name, const std::optional<Layer::Extra> &extra,
               const Layer &layer, const Chosen &axes);

/** Gives a tensor of some rank these strides, in elements and from the outermost axis, and room for its largest
 * lengths. */
void set_strides(TensorInfo &info, size_t rank, const Shape &strides, const char *name);
} // namespace clfold::tool
