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

/** Unless operations are named, the first of the element types. A seed keeps its layers while this stays. */
constexpr size_t usual_types = 13;
/** Draws in a row that may be refused, before it is clear that all will be. */
constexpr size_t most_refusals = 100000;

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

Shape random_shape(double elements, uint64_t rank, Random &random)
{
    Shape shape;
    for (uint64_t left = rank; left > 0; --left)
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
    const bool one_axis = has_one_axis(layer) || layer.op.find("softmax") != std::string::npos;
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

/** Over the planes of NCHW or NHWC. */
void choose_windows(Layer &layer, Random &random)
{
    const size_t window = 2 + random() % 4;
    layer.axes = random() % 2 == 0 ? std::vector{2, 3} : std::vector{1, 2};
    layer.window.assign(2, window);
    layer.stride.assign(2, 1 + random() % window);
    layer.pad.assign(4, random() % 2 * (window / 2));
}

/** What the operation cannot do without. */
void choose_options(Layer &layer, Random &random)
{
    if (pooling_of(layer))
        choose_windows(layer, random);
    else if (layer.op != "convert")
        choose_axes(layer, random);
    add_usual_parameters(layer);
    if (layer.op == "top_k" || layer.op == "sample")
        layer.k = static_cast<size_t>(std::pow(64, fraction(random)));
    if (layer.op == "convert" && is_data_type_float(layer.type.type))
    {
        layer.out_type = element_type(DataType::QASYMM8_SIGNED);
        layer.out_quant = QuantizationInfo(1.0F / 128, 0);
    }
}

/** Each axis is up to a sixteenth longer in the tensor. In one of four, its innermost axis is another. */
void make_view(Layer &layer, Random &random)
{
    const size_t rank = layer.shape.size();
    Shape order(rank);
    std::iota(order.rbegin(), order.rend(), 0);
    if (random() % 4 == 0)
        std::swap(order.front(), order[random() % rank]);
    layer.strides.resize(rank);
    size_t stride = 1;
    for (const size_t axis : order)
        stride = (layer.strides[axis] = stride) * (layer.shape[axis] + random() % (layer.shape[axis] / 16 + 1));
}

std::string name_for(const Layer &layer, size_t number)
{
    using detail::listed;
    using detail::text;
    std::string name = text(number, ":", layer.op, ":", layer.type.name, ":", listed(layer.shape), ":",
                            layer.groups ? text("g", *layer.groups) : listed(layer.axes));
    if (layer.k)
        name += text(":k", *layer.k);
    if (!layer.window.empty())
        name += text(":w", layer.window[0], "s", layer.stride[0], "p", layer.pad[0]);
    if (!layer.strides.empty())
        name += text(":by", listed(layer.strides));
    name.erase(std::remove(name.begin(), name.end(), ' '), name.end());
    std::replace(name.begin(), name.end(), ',', '.'); // which --only splits at
    return name;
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
    const bool named = !draw.operations.empty();
    const std::vector<std::string> operations = named ? draw.operations : operation_names(false);
    const double most_bytes = std::ldexp(draw.megabytes, 20);
    std::vector<Layer> layers;
    for (size_t refusals = 0; layers.size() < draw.count; ++refusals)
    {
        detail::require(refusals < most_refusals, "no layer of ", detail::listed(operations), " has ", draw.megabytes,
                        " megabytes");
        Layer layer;
        layer.op = operations[random() % operations.size()];
        layer.type = element_types.at(random() % (named ? element_types.size() : usual_types));
        const auto element = static_cast<double>(layer.type.bytes());
        const double elements = most_bytes * (1 + fraction(random)) / 2 / element;
        layer.shape = random_shape(elements, pooling_of(layer) ? 4 : 1 + random() % MAX_DIMS, random);
        choose_options(layer, random);
        if (draw.strided)
            make_view(layer, random);
        const double bytes = std::accumulate(layer.shape.begin(), layer.shape.end(), element, std::multiplies<>());
        const bool is_usual = layer.type.name != "u32" &&
                              (is_data_type_float(layer.type.type) || layer.op.find("norm") == std::string::npos);
        const bool wanted = bytes >= most_bytes / 2 && bytes <= most_bytes &&
                            (draw.every_pair || is_bound_by_memory(layer)) && (named || is_usual);
        if (!wanted || (layer.op == "instance_norm" && layer.axes.empty()) ||
            !detail::status_of([&] { describe(translate(layer)); }))
            continue;
        layer.name = name_for(layer, layers.size() + 1);
        layers.push_back(layer);
        refusals = 0;
    }
    return layers;
}
} // namespace clfold::tool
