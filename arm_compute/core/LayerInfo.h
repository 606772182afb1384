#pragma once

#include "arm_compute/core/Types.h"

#include <optional>

namespace clfold
{
/** softmax(beta * x + mask). */
struct SoftmaxInfo
{
    /** Each in [-rank, 6), where 0 is the innermost and -1 the outermost. */
    Coordinates axes{0};
    double beta = 1;
    /** Whether to give the logarithm. */
    bool logarithm = false;
    /** With k keys in dimension 0 and q queries in dimension 1, query i leaves out the keys after i + k - q. */
    bool causal = false;
};

enum class Normalization
{
    LAYER,    ///< (x - mean) / sqrt(variance + epsilon). A scale or a bias has the shape of the axes.
    RMS,      ///< x / sqrt(mean(x^2) + epsilon), likewise.
    L2,       ///< x / sqrt(max(sum(x^2), epsilon)), likewise.
    INSTANCE, ///< As LAYER, but a scale or a bias has one value for each channel.
    GROUP     ///< As INSTANCE, over each group of channels together with the axes.
};

/** What a normalisation computes. */
struct NormalizeInfo
{
    Normalization kind = Normalization::LAYER;
    /** Each in [-rank, 6). None means dimension 0 or, for INSTANCE and GROUP, the width and height of the layout. */
    Coordinates axes{};
    /** By default 1e-5, or 1e-12 for L2. */
    std::optional<double> epsilon{};
    /** For GROUP. It must divide the number of channels. */
    unsigned int groups = 1;
    /** For INSTANCE and GROUP. By default the layout's: 2 in NCHW, 0 in NHWC. */
    std::optional<int> channel_axis{};
};

/** The slices of a tensor that each get a scale of their own. */
struct QuantizeInfo
{
    /** Those that a slice spans, each in [-rank, 6). None means all. */
    Coordinates axes{};
    /** Whether they stay in the scales' shape, with length 1. */
    bool keep_dims = false;
};

/** What follows a bias. */
enum class Activation
{
    NONE,
    RELU,
    GELU, ///< The erf form.
    GELU_TANH,
    SILU ///< y / (1 + exp(-y)).
};
} // namespace clfold
