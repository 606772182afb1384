#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/core/ReduceInfo.h"
#include "src/describe/Operations.h"
#include "src/tool/Npy.h"

namespace clfold::tool
{
/** An operation on a tensor, as a command line or a layers file gives it: in NumPy's order of axes. */
struct Layer
{
    /** A tensor besides the input. With no type, it has the input's, or F32 if that is quantized. */
    struct Extra
    {
        /** None means the one that the operation needs. */
        std::optional<Shape> shape;
        std::optional<ElementType> type;
        /** The file that it is in, if any. */
        std::string path{};
        /** As the layer's. */
        Shape largest{};

        std::string called(const std::string &role) const
        {
            return "the " + role + (path.empty() ? "" : " in " + path);
        }
    };

    std::string name;
    std::string op;
    ElementType type;
    Shape shape;
    /** Empty, or the ends of each length's range: both 0 where it has none. The shape then starts at the largest. */
    Shape least;
    Shape largest;
    /** In elements. None means that the input, or the first result, is dense. */
    Shape strides;
    Shape out_strides;
    /** The input's file, if any. */
    std::string path;
    /** None means the operation's default. */
    std::vector<int> axes;
    /** Or else that no axis is chosen. */
    bool no_axes = false;
    bool keep_dims = false;
    std::optional<ElementType> out_type;
    std::optional<QuantizationInfo> quant;
    std::optional<QuantizationInfo> out_quant;
    NanPolicy nan = NanPolicy::PROPAGATE;
    bool last_index = false;
    std::optional<double> correction;
    std::optional<double> beta;
    bool causal = false;
    std::optional<double> epsilon;
    std::optional<unsigned int> groups;
    Activation activation = Activation::NONE;
    std::optional<size_t> k;
    bool smallest = false;
    bool exclusive = false;
    bool reverse = false;
    std::optional<double> temperature;
    std::optional<double> top_p;
    /** For each of the axes, in their order. The padding has all the beginnings, and then all the ends. */
    Shape window;
    Shape stride;
    Shape dilation;
    Shape pad;
    bool ceil = false;
    bool count_padding = false;
    bool asymmetric = false;
    bool conjugate = false;
    /** A dot product's other vector. */
    std::optional<Extra> with;
    std::optional<Extra> uniform;
    std::optional<Extra> scale;
    std::optional<Extra> bias;
    std::optional<Extra> mask;
    std::optional<Extra> residual;
    std::optional<Extra> lengths;
};

/** These take any letter case, and refuse an unknown word with the valid ones. */
std::string parse_operation(const std::string &word);
/** One of the words may be "all". */
std::vector<std::string> parse_operations(const std::vector<std::string> &words);
ElementType parse_type(const std::string &word);
NanPolicy parse_nan_policy(const std::string &word);
Activation parse_activation(const std::string &word);
QuantizationInfo parse_quantization(const std::vector<double> &scale_and_offset);

std::string lower_case(std::string word);
/** The reductions with one result, then the layers, and then unless they are left out all the rest. */
std::vector<std::string> operation_names(bool with_the_rest = true);

/** Null if the operation is no reduction. It may have two results. */
const detail::Operation *reduction_of(const Layer &layer);
bool has_one_axis(const Layer &layer);
/** None if the operation is no pooling. */
std::optional<PoolingType> pooling_of(const Layer &layer);

/** Refuses a layer that has any option but those that are @p taken, its types and their quantizations. */
void refuse_other_options(const Layer &layer, std::initializer_list<std::string_view> taken);

/** Gives a layer norm a scale and a bias, an RMS norm a scale, a bias add its bias, a sample its numbers and a dot
 * product its other vector. */
void add_usual_parameters(Layer &layer);
} // namespace clfold::tool
