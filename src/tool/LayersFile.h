#pragma once

#include "src/tool/Layer.h"

namespace clfold::tool
{
/** A bad file throws, naming the layer and the cause. */
std::vector<Layer> read_layers(const std::string &path);

/** Keeps the layers named in @p only, or all if it is empty. */
std::vector<Layer> pick_layers(std::vector<Layer> layers, const std::vector<std::string> &only);
} // namespace clfold::tool
