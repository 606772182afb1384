#include "src/tool/LayersFile.h"

#include "src/core/Files.h"

#include <nlohmann/json.hpp>

namespace clfold::tool
{
using detail::listed;
using detail::refuse;
using detail::require;

namespace
{
using Json = nlohmann::json;

constexpr size_t largest_file = size_t{16} << 20U;
constexpr int deepest_nesting = 8;

/** Keys take any letter case, and - for _, as the options are spelt. */
std::string plain_key(const std::string &key)
{
    std::string plain = lower_case(key);
    std::replace(plain.begin(), plain.end(), '-', '_');
    return plain;
}

template <typename T>
std::vector<T> whole_numbers(const Json &list, int64_t least, int64_t most)
{
    const auto in_range = [&](const Json &item) {
        const auto number = item.is_number() ? item.get<double>() : NAN;
        return number == std::trunc(number) && number >= static_cast<double>(least) &&
               number <= static_cast<double>(most);
    };
    require(list.is_array() && std::all_of(list.begin(), list.end(), in_range), list.dump(),
            " is not a list of whole numbers from ", least, " to ", most);
    return list.get<std::vector<T>>();
}

Shape parse_shape(const Json &value)
{
    return whole_numbers<size_t>(value, 1, int64_t{1} << 48U);
}

/** true for a tensor of the shape that the operation needs, or its shape. */
std::optional<Layer::Extra> parse_extra(const Json &value)
{
    require(value.is_boolean() || value.is_array(), value.dump(), " is not true, false or a shape");
    if (value.is_boolean())
        return value ? std::optional(Layer::Extra()) : std::nullopt;
    return Layer::Extra{parse_shape(value), {}};
}

using Reader = void (*)(Layer &, const Json &);

const std::map<std::string, Reader> &readers()
{
    static const std::map<std::string, Reader> table{
        {"name", [](Layer &layer, const Json &value) { layer.name = value; }},
        {"op", [](Layer &layer, const Json &value) { layer.op = parse_operation(value); }},
        {"type", [](Layer &layer, const Json &value) { layer.type = parse_type(value); }},
        {"shape", [](Layer &layer, const Json &value) { layer.shape = parse_shape(value); }},
        {"axes",
         [](Layer &layer, const Json &value) {
             layer.axes = whole_numbers<int>(value, -6, 5);
             require(!layer.axes.empty(), "the list is empty; leave it out for the default");
         }},
        {"keep_dims", [](Layer &layer, const Json &value) { layer.keep_dims = value; }},
        {"out_type", [](Layer &layer, const Json &value) { layer.out_type = parse_type(value); }},
        {"quant", [](Layer &layer, const Json &value) { layer.quant = parse_quantization(value); }},
        {"out_quant", [](Layer &layer, const Json &value) { layer.out_quant = parse_quantization(value); }},
        {"nan", [](Layer &layer, const Json &value) { layer.nan = parse_nan_policy(value); }},
        {"last_index", [](Layer &layer, const Json &value) { layer.last_index = value; }},
        {"beta", [](Layer &layer, const Json &value) { layer.beta = value.get<double>(); }},
        {"epsilon", [](Layer &layer, const Json &value) { layer.epsilon = value.get<double>(); }},
        {"groups",
         [](Layer &layer, const Json &value) {
             layer.groups = whole_numbers<unsigned int>(Json::array({value}), 1, INT32_MAX)[0];
         }},
        {"activation", [](Layer &layer, const Json &value) { layer.activation = parse_activation(value); }},
        {"scale", [](Layer &layer, const Json &value) { layer.scale = parse_extra(value); }},
        {"bias", [](Layer &layer, const Json &value) { layer.bias = parse_extra(value); }},
        {"mask", [](Layer &layer, const Json &value) { layer.mask = parse_extra(value); }},
        {"residual", [](Layer &layer, const Json &value) { layer.residual = parse_extra(value); }},
    };
    return table;
}

Layer parse_layer(const Json &object, size_t number)
{
    Layer layer;
    layer.name = detail::text("layer-", number);
    require(object.is_object(), layer.name, " is ", object.type_name(), ", not an object");
    if (object.contains("name") && object["name"].is_string())
        layer.name = object["name"];
    if (object.contains("op") && object["op"].is_string())
        layer.op = lower_case(object["op"]);
    add_usual_parameters(layer);
    for (const auto &item : object.items())
    {
        const auto reader = readers().find(item.key());
        require(reader != readers().end(), layer.name, ": unknown key '", item.key(), "'; the keys are ",
                listed(readers(), [](const auto &entry) { return entry.first; }));
        const Status read = detail::status_of([&] { reader->second(layer, item.value()); });
        require(static_cast<bool>(read), layer.name, ": ", item.key(), ": ", read.error_description());
    }
    for (const char *key : {"op", "type", "shape"})
        require(object.contains(key), layer.name, " has no '", key, "'");
    return layer;
}

Json parse_json(std::istream &file)
{
    std::string content(largest_file + 1, '\0');
    content.resize(
        static_cast<size_t>(file.read(content.data(), static_cast<std::streamsize>(content.size())).gcount()));
    require(content.size() <= largest_file, "it is larger than the limit of ", largest_file, " bytes");

    std::array<std::vector<std::string>, deepest_nesting + 2> keys;
    const auto watch = [&](int depth, Json::parse_event_t event, Json &parsed) {
        require(depth <= deepest_nesting, "it nests deeper than the limit of ", deepest_nesting);
        if (event == Json::parse_event_t::object_start)
            keys[static_cast<size_t>(depth) + 1].clear();
        if (event == Json::parse_event_t::key)
        {
            std::vector<std::string> &seen = keys[static_cast<size_t>(depth)];
            seen.push_back(plain_key(parsed));
            require(std::count(seen.begin(), seen.end(), seen.back()) == 1, "the key ", parsed.dump(), " is repeated");
        }
        return true;
    };
    return Json::parse(content, watch);
}

Json with_plain_keys(const Json &value)
{
    if (!value.is_object())
        return value;
    Json plain = Json::object();
    for (const auto &item : value.items())
        plain[plain_key(item.key())] = item.value();
    return plain;
}

std::vector<Layer> parse_layers(std::istream &file)
{
    const Json root = with_plain_keys(parse_json(file));
    require(root.is_object() && root.contains("layers") && root["layers"].is_array(),
            R"(it must be {"layers": [...]})");
    for (const auto &item : root.items())
        require(item.key() == "layers", "unknown key '", item.key(), "'; the only key is layers");
    std::vector<Layer> layers;
    for (const Json &object : root["layers"])
        layers.push_back(parse_layer(with_plain_keys(object), layers.size() + 1));
    require(!layers.empty(), "it has no layers");
    return layers;
}
} // namespace

std::vector<Layer> read_layers(const std::string &path)
{
    std::ifstream file = detail::open_file(path);
    std::vector<Layer> layers;
    const Status read = detail::status_of([&] { layers = parse_layers(file); });
    require(static_cast<bool>(read), "cannot read ", path, ": ", read.error_description());

    return layers;
}

std::vector<Layer> pick_layers(std::vector<Layer> layers, const std::vector<std::string> &only)
{
    for (const std::string &name : only)
        if (std::none_of(layers.begin(), layers.end(), [&](const Layer &layer) { return layer.name == name; }))
            refuse("there is no layer '", name, "'; the layers are ",
                   listed(layers, [](const Layer &layer) { return layer.name; }));
    const auto unwanted = [&](const Layer &layer) {
        return !only.empty() && std::count(only.begin(), only.end(), layer.name) == 0;
    };
    layers.erase(std::remove_if(layers.begin(), layers.end(), unwanted), layers.end());
    return layers;
}
} // namespace clfold::tool
