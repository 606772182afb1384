#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "arm_compute/core/LayerInfo.h"
#include "tests/harness/ReductionCase.h"

namespace clfold::validation
{
inline constexpr std::array layer_names{"softmax",      "log_softmax",   "layer_norm", "rms_norm",
                                        "l2_normalize", "instance_norm", "group_norm", "bias_add"};

struct LayerCase
{
    std::string op;
    TensorInfo input;
    /** A bias add's is the first that is not among them. So are the channels. */
    Coordinates axes{0};
    View output_view{};
    bool in_place = false;
    /** A scale and a bias; for a softmax, a mask that broadcasts. */
    bool parameters = false;
    /** A residual and the sum; a negative beta; an activation. */
    bool extras = false;
    bool special_values = false;
    /** The scale and the bias each have a random choice of the input's lengths, in place of the usual shape. */
    bool broadcasts = false;
    bool f32_output = false;
    /** If not UNKNOWN, the output has this quantized type, and a quantization that is not the usual one. */
    DataType code_type = DataType::UNKNOWN;
    /** Of a softmax. */
    bool boolean_mask = false;
    bool causal = false;
    bool lengths = false;
    /** It then runs at these too. The input must say which lengths change. */
    std::vector<TensorShape> later_shapes{};
};

bool takes(const std::string &op, const Element &element);

/** Runs the layer on random data, and checks every output and every other byte of the buffers that it writes. */
ExecutionPlan check(const LayerCase &test, Random &random);

/** The same on these values. Returns the output's. */
std::vector<Real> apply(const LayerCase &test, const std::vector<Real> &values, Random &random);
} // namespace clfold::validation
