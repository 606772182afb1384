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

std::vector<std::string> operation_names(bool with_selections)
{
    std::vector<std::string> names;
    for (const detail::Operation &operation : detail::reductions())
        names.emplace_back(operation.name);
    names.insert(names.end(), {"softmax", "log_softmax", "l2_normalize", "layer_norm", "rms_norm", "instance_norm",
                               "group_norm", "bias_add"});
    if (with_selections)
        names.insert(names.end(), {"top_k", "cumsum", "sample"});
    return names;
}

std::string parse_operation(const std::string &word)
{
    choice_of(word, operation_names(), "operation");
    return lower_case(word);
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
    for (const detail::Operation &operation : detail::reductions())
        if (operation.name == layer.op)
            return &operation;
    return nullptr;
}

void add_usual_parameters(Layer &layer)
{
    if (layer.op == "layer_norm" || layer.op == "rms_norm")
        layer.scale = Layer::Extra{};
    if (layer.op == "layer_norm" || layer.op == "bias_add")
        layer.bias = Layer::Extra{};
    if (layer.op == "sample")
        layer.uniform = Layer::Extra{};
}
} // namespace clfold::tool
