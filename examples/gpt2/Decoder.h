#pragma once

#include "examples/network/Network.h"

namespace example
{
/** GPT-2, with a cache of keys and values. All of it is configured once, for the longest text. */
class Decoder
{
public:
    /** It can sample from up to @p k tokens, or from all if that is 0. */
    Decoder(const std::string &folder, size_t layers, size_t heads, size_t longest, size_t k);
    Decoder(const Decoder &) = delete;
    Decoder &operator=(const Decoder &) = delete;

    Network &network() { return _network; }
    CLSample &sampler() { return _sampler; }

    /** Takes in the tokens of a text from its @p first on, and draws the one that follows. */
    int32_t next(const std::vector<int32_t> &text, size_t first, float uniform);

private:
    CLTensor *load(const std::string &name) { return _network.load(_folder, name); }
    CLTensor *activations(size_t features);
    CLTensor *dense(CLTensor *x, const std::string &name, CLTensor *y, Activation activation = Activation::NONE);
    CLTensor *normalized_sum(const std::string &name);
    void attend(CLTensor *qkv, CLTensor *context);

    Network _network;
    std::string _folder;
    size_t _heads;
    size_t _longest;
    CLTensor *_words;
    CLTensor *_positions;
    size_t _hidden;
    /** Those with a row for each new token. */
    std::vector<CLTensor *> _activations;
    /** The residual stream, and what is next added to it. */
    CLTensor *_stream;
    CLTensor *_added;
    CLTensor *_scores;
    CLTensor *_uniform;
    CLTensor _token;
    CLSample _sampler;
    /** Of the run in progress: the tokens that are in the cache already, and the new ones. */
    size_t _past = 0;
    size_t _queries = 0;
};
} // namespace example
