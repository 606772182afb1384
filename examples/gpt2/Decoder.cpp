#include "examples/gpt2/Decoder.h"

#include "examples/network/Products.h"

#include <cmath>

namespace example
{
namespace
{
void copy_rows(const CLTensor &from, size_t first, size_t rows, const CLTensor &to, size_t place)
{
    const size_t bytes = from.info()->dimension(0) * sizeof(float);
    CLScheduler::get().queue().enqueueCopyBuffer(from.cl_buffer(), to.cl_buffer(), first * bytes, place * bytes,
                                                 rows * bytes);
}

void pack(CLTensor &tensor, const TensorShape &shape)
{
    tensor.info()->set_lengths(shape, TensorInfo(shape, 1, DataType::F32).strides_in_bytes());
}
} // namespace

Decoder::Decoder(const std::string &folder, size_t layers, size_t heads, size_t longest, size_t k)
    : _folder(folder), _heads(heads), _longest(longest), _words(load("wte.weight")), _positions(load("wpe.weight")),
      _hidden(_words->info()->dimension(0)), _stream(activations(_hidden)), _added(activations(_hidden)),
      _scores(_network.tensor({longest, longest, heads})), _uniform(_network.tensor({1}))
{
    _scores->info()->set_changing_dimensions(Coordinates(0, 1));
    CLTensor *const qkv = activations(3 * _hidden);
    CLTensor *const context = activations(_hidden);
    CLTensor *const inner = activations(4 * _hidden);
    for (size_t layer = 0; layer < layers; ++layer)
    {
        const std::string name = "h." + std::to_string(layer) + ".";
        attend(dense(normalized_sum(name + "ln_1"), name + "attn.c_attn", qkv), context);
        dense(context, name + "attn.c_proj", _added);
        dense(normalized_sum(name + "ln_2"), name + "mlp.c_fc", inner, Activation::GELU_TANH);
        dense(inner, name + "mlp.c_proj", _added);
    }
    CLTensor *const last = normalized_sum("ln_f");
    CLTensor *const logits = _network.tensor({_words->info()->dimension(1)});
    _network.add_step("CLBlast: logits", [=] { multiply_rows(*last, _queries - 1, 1, *_words, *logits); });
    _network.configure();
    _sampler.configure(logits, _uniform, &_token, {1, k});
    _token.allocator()->allocate();
    _network.add_step("clfold: sampling", [this] { _sampler.run(); });
}

int32_t Decoder::next(const std::vector<int32_t> &text, size_t first, float uniform)
{
    _past = first;
    _queries = text.size() - first;
    for (CLTensor *const tensor : _activations)
        pack(*tensor, {tensor->info()->dimension(0), _queries});
    pack(*_scores, {text.size(), _queries, _heads});
    for (size_t n = first; n < text.size(); ++n)
        copy_rows(*_words, static_cast<size_t>(text[n]), 1, *_stream, n - first);
    copy_rows(*_positions, first, _queries, *_added, 0);

    const cl::CommandQueue &queue = CLScheduler::get().queue();
    queue.enqueueWriteBuffer(_uniform->cl_buffer(), CL_TRUE, 0, sizeof(uniform), &uniform);
    _network.run();
    int32_t token = 0;
    queue.enqueueReadBuffer(_token.cl_buffer(), CL_TRUE, 0, sizeof(token), &token);
    return token;
}

CLTensor *Decoder::activations(size_t features)
{
    CLTensor *const tensor = _activations.emplace_back(_network.tensor({features, _longest}));
    tensor->info()->set_changing_dimensions(Coordinates(1));
    return tensor;
}

CLTensor *Decoder::dense(CLTensor *x, const std::string &name, CLTensor *y, Activation activation)
{
    CLTensor *const weights = load(name + ".weight");
    _network.add_step("CLBlast: dense products", [=] { multiply_rows(*x, 0, _queries, *weights, *y); });
    _network.add<CLBiasAdd>("clfold: bias and GELU", y, load(name + ".bias"), y, 0, activation);
    return y;
}

/** Adds to the stream, and leaves its norm in the place of what was added. */
CLTensor *Decoder::normalized_sum(const std::string &name)
{
    _network.add<CLNormalize>("clfold: residual layer norm", _added, load(name + ".weight"), load(name + ".bias"),
                              _added, NormalizeInfo{Normalization::LAYER, {0}}, _stream, _stream);
    return _added;
}

void Decoder::attend(CLTensor *qkv, CLTensor *context)
{
    CLTensor *const cache = _network.tensor({3 * _hidden, _longest});
    const size_t size = _hidden / _heads;
    const auto part = [=](CLTensor *rows, size_t which) { return Matrices{rows, which * _hidden, 3 * _hidden, size}; };
    const auto weights = [this] { return Matrices{_scores, 0, _past + _queries, (_past + _queries) * _queries}; };
    const char *const kind = "CLBlast: attention products";
    _network.add_step("copies to the cache", [=] { copy_rows(*qkv, 0, _queries, *cache, _past); });
    _network.add_step(kind, [=] {
        multiply_heads(_heads, true, _queries, _past + _queries, size, part(qkv, 0), part(cache, 1), weights());
    });
    _network.add<CLSoftmax>("clfold: causal softmax", _scores, nullptr, _scores,
                            SoftmaxInfo{{0}, 1 / std::sqrt(static_cast<double>(size)), false, true});
    _network.add_step(kind, [=] {
        multiply_heads(_heads, false, _queries, size, _past + _queries, weights(), part(cache, 2),
                       {context, 0, _hidden, size});
    });
}
} // namespace example
