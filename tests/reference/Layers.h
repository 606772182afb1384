#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "tests/reference/Elements.h"

namespace clfold::reference
{
struct LayerTensors
{
    Tensor input;
    Tensor output;
    /** A softmax's mask, or a normalisation's residual. */
    std::optional<Tensor> partner{};
    std::optional<Tensor> scale{};
    std::optional<Tensor> bias{};
    std::optional<Tensor> sum{};
    std::optional<Tensor> lengths{};
};

/** A layer with its defaults spelt out. A slice is the elements that share their statistics. */
struct Layer
{
    enum class Formula
    {
        Softmax,
        LogSoftmax,
        Standard,
        Rms,
        L2,
        Bias
    };
    Formula formula = Formula::Bias;
    AxisSet axes{};
    /** Those that a scale or a bias runs along. */
    AxisSet parameter_axes{};
    /** Beta, or epsilon. */
    Real parameter = 0;
    /** If not 0, a slice takes in this share of the parameter's axis too. */
    size_t groups = 0;
    Activation activation = Activation::NONE;
    bool causal = false;
};

Layer softmax_layer(const SoftmaxInfo &info, const TensorInfo &input);
Layer normalization_layer(const NormalizeInfo &info, const TensorInfo &input);
Layer bias_layer(int axis, Activation activation, const TensorInfo &input);

uint64_t count_slices(const Layer &layer, const TensorInfo &input);

/** Says what the outputs of the n-th slice should be: those in @p only, or else all. */
void check_layer(const Layer &layer, const LayerTensors &tensors, uint64_t n, const std::vector<uint64_t> &only,
                 const Expect &expect);
} // namespace clfold::reference
