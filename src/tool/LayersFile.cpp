#include "src/tool/LayersFile.h"

#include "src/core/Files.h"
#include "src/core/Json.h"

#include <set>

namespace clfold::tool
{
using namespace detail;

namespace
{
constexpr auto longest = static_cast<int64_t>(std::min<uint64_t>(uint64_t{1} << 48U, SIZE_MAX));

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
    require(list.is_array() && std::all_of(list.begin(), list.end(), in_range), excerpt(list),
            " is not a list of whole numbers from ", least, " to ", most);
    return list.get<std::vector<T>>();
}

struct RangedShape
{
    Shape shape;
    /** Empty if no length is a range. */
    Shape least;
    Shape largest;
};

RangedShape parse_shape(const Json &list)
{
    if (!list.is_array() || std::none_of(list.begin(), list.end(), std::mem_fn(&Json::is_array)))
        return {whole_numbers<size_t>(list, 0, longest), {}, {}};
    RangedShape ranged;
    for (const Json &item : list)
    {
        const Shape ends = whole_numbers<size_t>(item.is_array() ? item : Json::array({item}), 0, longest);
        require(!item.is_array() || (ends.size() == 2 && ends[0] <= ends[1] && ends[1] > 0), excerpt(item),
                " is not a range, of a least length and a largest");
        ranged.shape.push_back(ends.back());
        ranged.least.push_back(item.is_array() ? ends[0] : 0);
        ranged.largest.push_back(item.is_array() ? ends[1] : 0);
    }
    return ranged;
}

void read_shape(Layer &layer, const Json &value)
{
    RangedShape ranged = parse_shape(value);
    layer.shape = std::move(ranged.shape);
    layer.least = std::move(ranged.least);
    layer.largest = std::move(ranged.largest);
}

/** true for a tensor of the shape that the operation needs, or its shape. */
std::optional<Layer::Extra> parse_extra(const Json &value)
{
    require(value.is_boolean() || value.is_array(), excerpt(value), " is not true, false or a shape");
    if (value.is_boolean())
        return value ? std::optional(Layer::Extra()) : std::nullopt;
    const RangedShape ranged = parse_shape(value);
    return Layer::Extra{ranged.shape, {}, {}, ranged.largest};
}

std::vector<double> numbers(const Json &list)
{
    require(list.is_array(), excerpt(list), " is not a list of numbers");
    std::vector<double> all;
    std::transform(list.begin(), list.end(), std::back_inserter(all), as<double>);
    return all;
}

void read_axes(Layer &layer, const Json &value)
{
    layer.no_axes = value.is_string() && lower_case(value) == "none";
    if (layer.no_axes)
        return;
    layer.axes = whole_numbers<int>(value, -64, 63);
    require(!layer.axes.empty(), R"(the list is empty; leave it out for the default, or say "none")");
}

using Reader = void (*)(Layer &, const Json &);

const std::map<std::string, Reader> &readers()
{
    static const std::map<std::string, Reader> table{
        {"name", [](Layer &layer, const Json &value) { layer.name = as<std::string>(value); }},
        {"op", [](Layer &layer, const Json &value) { layer.op = parse_operation(as<std::string>(value)); }},
        {"type", [](Layer &layer, const Json &value) { layer.type = parse_type(as<std::string>(value)); }},
        {"shape", read_shape},
        {"axes", read_axes},
        {"correction", [](Layer &layer, const Json &value) { layer.correction = as<double>(value); }},
        {"keep_dims", [](Layer &layer, const Json &value) { layer.keep_dims = as<bool>(value); }},
        {"out_type", [](Layer &layer, const Json &value) { layer.out_type = parse_type(as<std::string>(value)); }},
        {"quant", [](Layer &layer, const Json &value) { layer.quant = parse_quantization(numbers(value)); }},
        {"out_quant", [](Layer &layer, const Json &value) { layer.out_quant = parse_quantization(numbers(value)); }},
        {"nan", [](Layer &layer, const Json &value) { layer.nan = parse_nan_policy(as<std::string>(value)); }},
        {"last_index", [](Layer &layer, const Json &value) { layer.last_index = as<bool>(value); }},
        {"beta", [](Layer &layer, const Json &value) { layer.beta = as<double>(value); }},
        {"causal", [](Layer &layer, const Json &value) { layer.causal = as<bool>(value); }},
        {"lengths", [](Layer &layer, const Json &value) { layer.lengths = parse_extra(value); }},
        {"k",
         [](Layer &layer, const Json &value) { layer.k = whole_numbers<size_t>(Json::array({value}), 0, longest)[0]; }},
        {"smallest", [](Layer &layer, const Json &value) { layer.smallest = as<bool>(value); }},
        {"exclusive", [](Layer &layer, const Json &value) { layer.exclusive = as<bool>(value); }},
        {"reverse", [](Layer &layer, const Json &value) { layer.reverse = as<bool>(value); }},
        {"temperature", [](Layer &layer, const Json &value) { layer.temperature = as<double>(value); }},
        {"top_p", [](Layer &layer, const Json &value) { layer.top_p = as<double>(value); }},
        {"uniform", [](Layer &layer, const Json &value) { layer.uniform = parse_extra(value); }},
        {"window", [](Layer &layer, const Json &value) { layer.window = whole_numbers<size_t>(value, 0, INT32_MAX); }},
        {"stride", [](Layer &layer, const Json &value) { layer.stride = whole_numbers<size_t>(value, 0, INT32_MAX); }},
        {"dilation",
         [](Layer &layer, const Json &value) { layer.dilation = whole_numbers<size_t>(value, 0, INT32_MAX); }},
        {"pad", [](Layer &layer, const Json &value) { layer.pad = whole_numbers<size_t>(value, 0, INT32_MAX); }},
        {"ceil", [](Layer &layer, const Json &value) { layer.ceil = as<bool>(value); }},
        {"count_padding", [](Layer &layer, const Json &value) { layer.count_padding = as<bool>(value); }},
        {"asymmetric", [](Layer &layer, const Json &value) { layer.asymmetric = as<bool>(value); }},
        {"strides", [](Layer &layer, const Json &value) { layer.strides = whole_numbers<size_t>(value, 0, longest); }},
        {"out_strides",
         [](Layer &layer, const Json &value) { layer.out_strides = whole_numbers<size_t>(value, 0, longest); }},
        {"with", [](Layer &layer, const Json &value) { layer.with = parse_extra(value); }},
        {"conjugate", [](Layer &layer, const Json &value) { layer.conjugate = as<bool>(value); }},
        // The keys are read in alphabetical order.
        {"mask_type",
         [](Layer &layer, const Json &value) {
             require(layer.mask.has_value(), "there is no mask");
             layer.mask.value().type = parse_type(as<std::string>(value));
         }},
        {"epsilon", [](Layer &layer, const Json &value) { layer.epsilon = as<double>(value); }},
        {"groups",
         [](Layer &layer, const Json &value) {
             layer.groups = whole_numbers<unsigned int>(Json::array({value}), 1, INT32_MAX)[0];
         }},
        {"activation",
         [](Layer &layer, const Json &value) { layer.activation = parse_activation(as<std::string>(value)); }},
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
    layer.name = text("layer-", number);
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
        in_context([&] { reader->second(layer, item.value()); }, layer.name, ": ", item.key());
    }
    for (const char *key : {"op", "type", "shape"})
        require(object.contains(key), layer.name, " has no '", key, "'");
    return layer;
}

Json parse_with_distinct_keys(std::istream &file)
{
    std::map<int, std::set<std::string>> keys; // of the open object at each depth
    const auto watch = [&](int depth, Json::parse_event_t event, Json &parsed) {
        if (event == Json::parse_event_t::object_start)
            keys[depth + 1].clear();
        if (event == Json::parse_event_t::key)
            require(keys[depth].insert(plain_key(parsed)).second, "the key ", excerpt(parsed), " is repeated");
        return true;
    };
    return parse_json(file, watch);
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
    const Json root = with_plain_keys(parse_with_distinct_keys(file));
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
    std::ifstream file = open_file(path);
    return in_context([&] { return parse_layers(file); }, "cannot read ", path);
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
