#pragma once

#include "examples/minilm/Network.h"

namespace minilm
{
struct Floats
{
    TensorShape shape;
    std::vector<float> values;
};

Floats read_floats(const std::string &folder, const std::string &name);

/** Adds all-MiniLM-L6-v2 to the network, for the batch that prepare.py wrote. Returns the embeddings. */
CLTensor *add_encoder(Network &network, const std::string &folder);
} // namespace minilm
