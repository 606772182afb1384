#pragma once

#include "arm_compute/core/ReduceInfo.h"
#include "arm_compute/core/TensorInfo.h"
#include "src/tool/Npy.h"

#include <optional>

namespace clfold::tool
{
/** An operation on a tensor, as a command line or a layers file gives it: in NumPy's order of axes. */
struct Layer
{
    std::string name;
    std::string op;
    ElementType type;
    Shape shape;
    /** None means the operation's default. */
    std::vector<int> axes;
    bool keep_dims = false;
    std::optional<ElementType> out_type;
    std::optional<QuantizationInfo> quant;
    std::optional<QuantizationInfo> out_quant;
    NanPolicy nan = NanPolicy::PROPAGATE;
    bool last_index = false;
};

/** These take any letter case, and refuse an unknown word with the valid ones. */
std::string parse_operation(const std::string &word);
ElementType parse_type(const std::string &word);
NanPolicy parse_nan_policy(const std::string &word);
QuantizationInfo parse_quantization(const std::vector<double> &scale_and_offset);

std::string lower_case(std::string word);
std::vector<std::string> operation_names();

/** A layer in the library's terms. */
struct Call
{
    ReduceInfo info;
    TensorInfo input;
    TensorInfo output;
    /** As NumPy would give it. */
    Shape output_shape;
};

Call translate(const Layer &layer);
} // namespace clfold::tool
