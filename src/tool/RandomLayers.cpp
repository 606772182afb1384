#include "src/tool/RandomLayers.h"

#include "src/core/Require.h"
#include "src/tool/Translate.h"

#include <cmath>
#include <random>

namespace clfold::tool
{
namespace
{
using Random = std::mt19937_64;

/** The first of the element types. A seed keeps its layers while this stays. */
constexpr size_t drawn_types = 13;

/** The standard's distributions differ between libraries. */
double fraction(Random &random)
{
    return std::ldexp(static_cast<double>(random() >> 11U), -53);
}

bool is_prime(size_t n)
{
    for (size_t divisor = 2; divisor * divisor <= n; ++divisor)
        if (n % divisor == 0)
            return false;
    return true;
}

size_t length_near(double wanted, Random &random)
{
    auto length = std::max<size_t>(2, static_cast<size_t>(std::llround(wanted)));
    const uint64_t kind = random() % 4;
    if (kind == 0)
        return length > 32 ? length / 16 * 16 : length;
    while ((kind == 1 && length % 2 == 0) || (kind == 2 && !is_prime(length)))
        ++length;
    return length;
}

Shape random_shape(double elements, Random &random)
{
    Shape shape;
    for (uint64_t left = 1 + random() % MAX_DIMS; left > 0; --left)
    {
        const double share = left == 1 ? 1 : 1 - std::pow(fraction(random), 1 / static_cast<double>(left - 1));
        shape.push_back(length_near(std::pow(elements, share), random));
        elements /= static_cast<double>(shape.back());
        std::swap(shape.back(), shape[random() % shape.size()]);
    }
    return shape;
}

void choose_axes(Layer &layer, Random &random)
{
    const size_t rank = layer.shape.size();
    const bool one_axis = layer.op == "bias_add" || layer.op.find("softmax") != std::string::npos;
    if (layer.op == "group_norm")
    {
        layer.groups = 1 + random() % 32;
        while (rank > 1 && layer.shape[1] % *layer.groups != 0)
            --*layer.groups;
        return;
    }
    uint64_t set = one_axis ? uint64_t{1} << random() % rank : 1 + random() % ((uint64_t{1} << rank) - 1);
    if (layer.op == "instance_norm") // channels first or last
        set = ~(1U | (random() % 2 == 0 ? 2U : 1U << (rank - 1)));
    for (size_t axis = 0; axis < rank; ++axis)
        if ((set >> axis & 1U) != 0)
            layer.axes.push_back(static_cast<int>(axis));
}

bool is_bound_by_memory(const Layer &layer)
{
    const std::string_view type = layer.type.name;
    if (layer.type.bytes() == 1)
        return layer.op == "sum" || layer.op == "mean" || layer.op == "min" || layer.op == "max";
    return type == "f32" || type == "f16" || type == "bf16" || type == "s32";
}
} // namespace

std::vector<Layer> random_layers(const Draw &draw)
{
    Random random(draw.seed);
    const std::vector<std::string> operations = operation_names(false);
    const double most_bytes = std::ldexp(draw.megabytes, 20);
    std::vector<Layer> layers;
    while (layers.size() < draw.count)
    {
        Layer layer;
        layer.op = operations[random() % operations.size()];
        layer.type = element_types.at(random() % drawn_types);
        const auto element = static_cast<double>(layer.type.bytes());
        layer.shape = random_shape(most_bytes * (1 + fraction(random)) / 2 / element, random);
        choose_axes(layer, random);
        add_usual_parameters(layer);
        const double bytes = std::accumulate(layer.shape.begin(), layer.shape.end(), element, std::multiplies<>());
        const bool wanted = bytes >= most_bytes / 2 && bytes <= most_bytes &&
                            (draw.every_pair || is_bound_by_memory(layer)) && layer.type.name != "u32" &&
                            (is_data_type_float(layer.type.type) || layer.op.find("norm") == std::string::npos);
        if (!wanted || (layer.op == "instance_norm" && layer.axes.empty()) ||
            !detail::status_of([&] { describe(translate(layer)); }))
            continue;
        layer.name =
            detail::text(layers.size() + 1, ":", layer.op, ":", layer.type.name, ":", detail::listed(layer.shape), ":",
                         layer.groups ? detail::text("g", *layer.groups) : detail::listed(layer.axes));
        layer.name.erase(std::remove(layer.name.begin(), layer.name.end(), ' '), layer.name.end());
        std::replace(layer.name.begin(), layer.name.end(), ',', '.'); // which --only splits at
        layers.push_back(layer);
    }
    return layers;
}
} // namespace clfold::tool
