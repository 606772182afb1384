#pragma once

#include "src/tool/Layer.h"

namespace clfold::tool
{
/** The file's layers, or those of them that @p only names. A bad file throws, naming the layer and the cause. */
std::vector<Layer> read_layers(const std::string &path, const std::vector<std::string> &only);
} // namespace clfold::tool
