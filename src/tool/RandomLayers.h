#pragma once

#include "src/tool/Layer.h"

namespace clfold::tool
{
struct Draw
{
    size_t count = 0;
    uint64_t seed = 1;
    /** Each input has from half of this to all of it. */
    double megabytes = 1024;
    /** Whether to draw, as well, the pairs of operation and type that arithmetic may bound. */
    bool every_pair = false;
    /** None means the reductions with one result, and the layers. */
    std::vector<std::string> operations;
    /** Whether each input is a view: a part of a larger tensor, whose axes may lie in another order. */
    bool strided = false;
};

/** Layers of any operation and axes, of ranks 1 to 6, with round, odd and prime lengths. The same on every machine. */
std::vector<Layer> random_layers(const Draw &draw);
} // namespace clfold::tool
