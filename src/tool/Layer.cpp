#include "src/tool/Layer.h"

#include "src/core/Require.h"

#include <cmath>

namespace clfold::tool
{
using detail::listed;
using detail::refuse;
using detail::require;

namespace
{
/** In the order of PoolingType. */
constexpr std::array<const char *, 3> pool_names{"max_pool", "average_pool", "l2_pool"};

/** The place of a word among @p choices. */
size_t choice_of(const std::string &word, const std::vector<std::string> &choices, const char *kind)
{
    const auto found = std::find(choices.begin(), choices.end(), lower_case(word));
    require(found != choices.end(), "unknown ", kind, " '", word, "'; the choices are ", listed(choices));
    return static_cast<size_t>(found - choices.begin());
}
} // namespace

std::string lower_case(std::string word)
{
    std::transform(word.begin(), word.end(), word.begin(), [](unsigned char c) { return std::tolower(c); });
    return word;
}

std::vector<std::string> operation_names(bool with_the_rest)
{
    std::vector<std::string> names;
    for (const detail::Operation &operation : detail::reductions())
        names.emplace_back(operation.name);
    names.insert(names.end(), {"softmax", "log_softmax", "l2_normalize", "layer_norm", "rms_norm", "instance_norm",
                               "group_norm", "bias_add"});
    if (!with_the_rest)
        return names;
    for (const detail::Operation &operation : detail::pairs())
        names.emplace_back(operation.name);
    names.insert(names.end(), pool_names.begin(), pool_names.end());
    names.insert(names.end(), {"top_k", "cumsum", "sample", "quantize", "convert", "dot"});
    return names;
}

std::string parse_operation(const std::string &word)
{
    choice_of(word, operation_names(), "operation");
    return lower_case(word);
}

std::vector<std::string> parse_operations(const std::vector<std::string> &words)
{
    std::vector<std::string> names;
    for (const std::string &word : words)
    {
        if (lower_case(word) == "all")
            return operation_names();
        names.push_back(parse_operation(word));
    }
    return names;
}

ElementType parse_type(const std::string &word)
{
    for (const ElementType &type : element_types)
        if (!word.empty() && (lower_case(word) == type.name || lower_case(word) == type.numpy_name))
            return type;
    refuse("unknown type '", word, "'; the choices are ",
           listed(element_types, [](const ElementType &type) { return type.name; }));
}

NanPolicy parse_nan_policy(const std::string &word)
{
    return static_cast<NanPolicy>(choice_of(word, {"propagate", "ignore"}, "NaN policy"));
}

Activation parse_activation(const std::string &word)
{
    return static_cast<Activation>(choice_of(word, {"none", "relu", "gelu", "gelu_tanh", "silu"}, "activation"));
}

QuantizationInfo parse_quantization(const std::vector<double> &scale_and_offset)
{
    const std::vector<double> &pair = scale_and_offset;
    require(pair.size() == 2 && static_cast<float>(pair[0]) > 0 && pair[1] == std::trunc(pair[1]) &&
                std::abs(pair[1]) <= INT32_MAX,
            "a quantization is a positive scale and a whole offset, not (", listed(pair), ")");
    return {static_cast<float>(pair[0]), static_cast<int32_t>(pair[1])};
}

const detail::Operation *reduction_of(const Layer &layer)
{
    if (layer.op == detail::dot_operation.name)
        return &detail::dot_operation;
    for (const std::vector<detail::Operation> *table : {&detail::reductions(), &detail::pairs()})
        for (const detail::Operation &operation : *table)
            if (operation.name == layer.op)
                return &operation;
    return nullptr;
}

bool has_one_axis(const Layer &layer)
{
    return layer.op == "bias_add" || layer.op == "top_k" || layer.op == "cumsum" || layer.op == "sample";
}

std::optional<PoolingType> pooling_of(const Layer &layer)
{
    const auto *const found = std::find(pool_names.begin(), pool_names.end(), layer.op);
    return found == pool_names.end() ? std::nullopt
                                     : std::optional(static_cast<PoolingType>(found - pool_names.begin()));
}

void refuse_other_options(const Layer &layer, std::initializer_list<std::string_view> taken)
{
    const std::initializer_list<std::pair<std::string_view, bool>> given{
        {"axes", !layer.axes.empty() || layer.no_axes},
        {"correction", layer.correction.has_value()},
        {"keep-dims", layer.keep_dims},
        {"nan", layer.nan == NanPolicy::IGNORE},
        {"last-index", layer.last_index},
        {"beta", layer.beta.has_value()},
        {"epsilon", layer.epsilon.has_value()},
        {"groups", layer.groups.has_value()},
        {"activation", layer.activation != Activation::NONE},
        {"scale", layer.scale.has_value()},
        {"bias", layer.bias.has_value()},
        {"mask", layer.mask.has_value()},
        {"residual", layer.residual.has_value()},
        {"k", layer.k.has_value()},
        {"smallest", layer.smallest},
        {"exclusive", layer.exclusive},
        {"reverse", layer.reverse},
        {"temperature", layer.temperature.has_value()},
        {"top-p", layer.top_p.has_value()},
        {"uniform", layer.uniform.has_value()},
        {"window", !layer.window.empty()},
        {"stride", !layer.stride.empty()},
        {"dilation", !layer.dilation.empty()},
        {"pad", !layer.pad.empty()},
        {"ceil", layer.ceil},
        {"count-padding", layer.count_padding},
        {"asymmetric", layer.asymmetric},
        {"with", layer.with.has_value()},
        {"conjugate", layer.conjugate},
        {"causal", layer.causal},
        {"lengths", layer.lengths.has_value()}};
    for (const auto &[option, is_given] : given)
        require(!is_given || std::count(taken.begin(), taken.end(), option) > 0, layer.op, " takes no ", option,
                taken.size() == 0 ? "" : "; it takes ", listed(taken));
}

void add_usual_parameters(Layer &layer)
{
    if (layer.op == "layer_norm" || layer.op == "rms_norm")
        layer.scale = Layer::Extra{};
    if (layer.op == "layer_norm" || layer.op == "bias_add")
        layer.bias = Layer::Extra{};
    if (layer.op == "dot")
        layer.with = Layer::Extra{};
    if (layer.op == "sample")
        layer.uniform = Layer::Extra{};
}
} // namespace clfold::tool
