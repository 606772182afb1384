#include "examples/minilm/Encoder.h"

#include "examples/network/Products.h"

#include <cmath>

namespace example
{
namespace
{
constexpr size_t layers = 6;
constexpr size_t heads = 12;
constexpr size_t head_size = 32;
constexpr size_t hidden = heads * head_size;

/** Activations are (features, tokens, sentences), with the shorter sentences padded. */
class Encoder
{
public:
    Encoder(Network &network, const std::string &folder)
        : _network(network), _folder(folder), _mask(read_floats(folder, "mask")), _tokens(_mask.shape[0]),
          _sentences(_mask.shape[1])
    {}

    CLTensor *add()
    {
        std::vector<float> additive = _mask.values;
        std::transform(additive.begin(), additive.end(), additive.begin(),
                       [](float kept) { return kept > 0 ? 0 : -INFINITY; });
        CLTensor *const padding = _network.tensor({_tokens, 1, 1, _sentences}, additive);

        CLTensor *x = normalized(load("words"), load("positions"), "embeddings.LayerNorm");
        for (size_t layer = 0; layer < layers; ++layer)
        {
            const std::string name = "encoder.layer." + std::to_string(layer) + ".";
            CLTensor *const context = attention(dense(x, name + "attention.self.qkv"), padding);
            x = normalized(dense(context, name + "attention.output.dense"), x, name + "attention.output.LayerNorm");
            CLTensor *const inner = dense(x, name + "intermediate.dense", Activation::GELU);
            x = normalized(dense(inner, name + "output.dense"), x, name + "output.LayerNorm");
        }
        return pooled(x);
    }

private:
    CLTensor *load(const std::string &name) { return _network.load(_folder, name); }

    CLTensor *dense(CLTensor *x, const std::string &name, Activation activation = Activation::NONE)
    {
        CLTensor *const weights = load(name + ".weight");
        CLTensor *const y = _network.tensor({weights->info()->dimension(1), _tokens, _sentences});
        _network.add_step("CLBlast: dense products",
                          [=, rows = _tokens * _sentences] { multiply_rows(*x, 0, rows, *weights, *y); });
        _network.add<CLBiasAdd>("clfold: bias and GELU", y, load(name + ".bias"), y, 0, activation);
        return y;
    }

    CLTensor *attention(CLTensor *qkv, CLTensor *padding)
    {
        const size_t n = _tokens;
        CLTensor *const scores = _network.tensor({n, n, heads, _sentences});
        CLTensor *const context = _network.tensor({hidden, n, _sentences});
        const auto part = [=](size_t sentence, size_t which) {
            return Matrices{qkv, (sentence * n * 3 + which) * hidden, 3 * hidden, head_size};
        };
        const auto weights = [=](size_t sentence) { return Matrices{scores, sentence * heads * n * n, n, n * n}; };
        const char *const kind = "CLBlast: attention products";
        for (size_t s = 0; s < _sentences; ++s)
            _network.add_step(
                kind, [=] { multiply_heads(heads, true, n, n, head_size, part(s, 0), part(s, 1), weights(s)); });
        _network.add<CLSoftmax>("clfold: masked softmax", scores, padding, scores,
                                SoftmaxInfo{{0}, 1 / std::sqrt(double{head_size})});
        for (size_t s = 0; s < _sentences; ++s)
            _network.add_step(kind, [=] {
                multiply_heads(heads, false, n, head_size, n, weights(s), part(s, 2),
                               {context, s * n * hidden, hidden, head_size});
            });
        return context;
    }

    CLTensor *normalized(CLTensor *x, CLTensor *residual, const std::string &name)
    {
        CLTensor *const y = _network.tensor(x->info()->tensor_shape());
        _network.add<CLNormalize>("clfold: residual layer norm", x, load(name + ".weight"), load(name + ".bias"), y,
                                  NormalizeInfo{Normalization::LAYER, {0}, 1e-12}, residual);
        return y;
    }

    /** The mean over each sentence's own tokens, at unit length. */
    CLTensor *pooled(CLTensor *x)
    {
        std::vector<float> shares = _mask.values;
        for (size_t first = 0; first < shares.size(); first += _tokens)
        {
            float *const sentence = &shares[first];
            const float length = std::accumulate(sentence, sentence + _tokens, 0.0F);
            std::transform(sentence, sentence + _tokens, sentence, [=](float kept) { return kept / length; });
        }
        CLTensor *const y = _network.tensor({hidden, _sentences});
        _network.add<CLDot>("clfold: mean pooling", x, _network.tensor({1, _tokens, _sentences}, shares), y,
                            Coordinates(1));
        _network.add<CLL2NormalizeLayer>("clfold: L2 normalisation", y, y, 0);
        return y;
    }

    Network &_network;
    std::string _folder;
    Floats _mask;
    size_t _tokens;
    size_t _sentences;
};
} // namespace

CLTensor *add_encoder(Network &network, const std::string &folder)
{
    return Encoder(network, folder).add();
}
} // namespace example
