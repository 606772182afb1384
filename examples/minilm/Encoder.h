#pragma once

#include "examples/network/Network.h"

namespace example
{
/** Adds all-MiniLM-L6-v2 to the network, for the batch that prepare.py wrote. Returns the embeddings. */
CLTensor *add_encoder(Network &network, const std::string &folder);
} // namespace example
