#pragma once

#include "arm_compute/core/Types.h"

#include <optional>
#include <string_view>
#include <vector>

namespace clfold::detail
{
/** What an operation's result is, which settles its type. */
enum class Result
{
    Index,     ///< A position.
    Element,   ///< One of the inputs.
    Absolute,  ///< The magnitude of one.
    Average,   ///< Within the inputs' range, and exact on integers.
    Total,     ///< Exact on integers.
    Magnitude, ///< Exact on integers if the output is one too; may pass 64 bits otherwise.
    Real,      ///< Never an integer.
    Layer,     ///< An element for each of the input's, from what their reduction gave.
    Map,       ///< The same, with nothing to reduce.
    Scan,      ///< For each element, the reduction of those before it.
    Selection  ///< Some of the elements, by their rank.
};

/** What an operation does with the two channels of a complex element. */
enum class Channels
{
    Refused,
    Apart,  ///< Reduces each on its own.
    Pooled, ///< Reduces both into a real result.
    Paired  ///< Takes the imaginary part as the real part's partner.
};

struct Operation
{
    /** None if it is not a reduction of one tensor. */
    std::optional<ReductionOperation> id;
    /** That of its header in cl_kernels/operations. The tool knows a reduction by it too. */
    std::string_view name;
    Result result;
    Channels channels;
    /** The size of its state_t, in words as wide as the widest member; without that of a second half that is real. */
    uint32_t real_words;
    uint32_t integer_words;
    /** The two reductions whose results it gives, if it is a pair. The rest describes the first. */
    std::optional<std::pair<ReductionOperation, ReductionOperation>> halves{};
};

/** Those that have an id: with one result, and with two. */
const std::vector<Operation> &reductions();
const std::vector<Operation> &pairs();
const Operation &operation_of(ReductionOperation id);

inline constexpr Operation dot_operation{{}, "dot", Result::Real, Channels::Apart, 2, 0};
inline constexpr Operation softmax_operation{{}, "softmax", Result::Layer, Channels::Refused, 4, 0};
inline constexpr Operation log_softmax_operation{{}, "log_softmax", Result::Layer, Channels::Refused, 4, 0};
inline constexpr Operation layer_norm_operation{{}, "layer_norm", Result::Layer, Channels::Refused, 6, 0};
inline constexpr Operation rms_norm_operation{{}, "rms_norm", Result::Layer, Channels::Refused, 3, 0};
inline constexpr Operation l2_normalize_operation{{}, "l2_normalize", Result::Layer, Channels::Refused, 3, 0};
inline constexpr Operation bias_add_operation{{}, "bias_add", Result::Map, Channels::Refused, 1, 0};
inline constexpr Operation rms_operation{{}, "rms", Result::Real, Channels::Refused, 3, 0};
inline constexpr Operation quantize_operation{{}, "quantize", Result::Layer, Channels::Refused, 1, 0};
inline constexpr Operation asymmetric_quantize_operation{{}, "asymmetric_quantize", Result::Layer, Channels::Refused, 2,
                                                         0};
inline constexpr Operation convert_operation{{}, "convert", Result::Map, Channels::Refused, 1, 0};
inline constexpr Operation cumsum_operation{{}, "cumsum", Result::Scan, Channels::Refused, 2, 1};
inline constexpr Operation top_k_operation{{}, "top_k", Result::Selection, Channels::Refused, 2, 2};
inline constexpr Operation sample_operation{{}, "sample", Result::Selection, Channels::Refused, 2, 2};
} // namespace clfold::detail
