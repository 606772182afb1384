#pragma once

#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/core/TensorInfo.h"
#include "src/describe/Axis.h"
#include "src/describe/AxisSet.h"
#include "src/describe/Operations.h"

#include <bitset>

namespace clfold::detail
{
/** The types that a program computes in. */
struct Arithmetic
{
    bool whole_values = false; ///< Elements stay integers.
    bool exact = false;        ///< And so do their sums.
    bool wide_values = false;  ///< In long or double, not int or float.
    bool wide_sums = false;
    bool long_sums = false; ///< In 128 bits.
    bool uses_double = false;
};

/** What the operand that is read beside the input is. */
enum class Partner : uint8_t
{
    Plain,          ///< The operation is given it: a mask, a real factor or an imaginary part.
    Residual,       ///< It is added to the input first.
    ComplexFactor,  ///< It and the input are complex, and are multiplied.
    ConjugateFactor ///< The same, with the input conjugated.
};

/** How a result takes in alpha and beta. */
enum class Blend : uint8_t
{
    None,
    Real,
    Whole
};

/** The choices within an operation that change its program. */
struct Variant
{
    Partner partner = Partner::Plain;
    Blend blend = Blend::None;
    bool ignores_nan = false;
    bool last_tie = false;
    bool negative_beta = false;
    /** The keys are axis 0, and the queries axis 1. */
    bool causal = false;
    /** A quantized input stays as it is, as beta includes its scale. */
    bool takes_codes = false;
    /** An exact result's scale is not the input's. */
    bool requantizes = false;
    /** A scan starts from the end, or a top-k from the smallest. */
    bool backwards = false;
    bool exclusive = false;
    /** A window's mean counts the padding. */
    bool counts_padding = false;
    /** Its maximum is at least the lowest finite number. */
    bool floored = false;
    /** Its index counts within it. */
    bool numbers_taps = false;
};

/** How windows lie along one dimension of the input, whose axis counts their outputs. */
struct Frame
{
    size_t dimension = 0;
    size_t taps = 1;
    size_t stride = 1;
    size_t dilation = 1;
    size_t before = 0;
    size_t after = 0;

    uint64_t span() const { return uint64_t{taps - 1} * dilation + 1; }
};

constexpr size_t most_frames = 3;

using OperandSet = std::bitset<OPERANDS>;
/** Null for a tensor that is not given. */
using Infos = std::array<const TensorInfo *, OPERANDS>;

/** The Infos, or the tensors themselves, of an input and its results. */
template <typename Tensor>
std::array<const Tensor *, OPERANDS> with_results(const Tensor *input, const Tensor *output, const Tensor *second,
                                                  const Tensor *third = nullptr)
{
    std::array<const Tensor *, OPERANDS> operands{input, output};
    operands[SECOND] = second;
    operands[THIRD] = third;
    return operands;
}

/** Checked work, free of any device: all that the planner and the kernels need to know. */
struct Job
{
    const Operation *operation = nullptr;
    Arithmetic arithmetic;
    Variant variant;
    Activation activation = Activation::NONE;
    /** It has 64-bit indices even if it needs none, as its larger lengths do. */
    bool keeps_wide_indices = false;
    /** If not 0, the PLACES operand lists where each row and its result lie, all within this many elements. */
    uint64_t listed_extent = 0;
    /** Of a top-k or a sample: what its plan must allow for. */
    uint64_t largest_k = 0;
    /** An operand that is not used has type UNKNOWN. */
    std::array<TensorInfo, OPERANDS> tensors;
    Axes axes;
    /** Of a pooling whose windows are not plain axes. The axes after the dimensions' are their taps. */
    SmallVector<Frame, most_frames> frames;
    /** A scale or a bias that does not have its usual shape. */
    OperandSet broadcast;
    /** The elements that each operand starts past its tensor's first. */
    std::array<uint64_t, OPERANDS> skipped{};
    /** For each dimension of the output's window, its place in axes, or -1. */
    std::array<int, MAX_DIMS> window_axes{-1, -1, -1, -1, -1, -1};
    scalars_t scalars{};
};

/** Such as "the mask". Tuning files hold these, without the article. */
const char *usual_name(const Job &job, size_t operand);
/** What the caller calls it. */
const char *name_of(const Job &job, size_t operand);
inline bool uses(const Job &job, size_t operand)
{
    return job.tensors[operand].data_type() != DataType::UNKNOWN;
}
constexpr bool is_written(size_t operand)
{
    return operand == OUTPUT || operand == SECOND || operand == THIRD;
}
/** Whether the output has an element for each of the input's. */
bool keeps_shape(const Job &job);
/** Whether there are no input elements. There may be no outputs either. */
bool is_empty(const Job &job);
/** Whether a layer has results for each output too. */
bool reports(const Job &job);
/** Whether some result is a position among a reduction's elements. */
bool finds_index(const Job &job);
bool pools(const Job &job);
bool scans(const Job &job);
bool selects(const Job &job);
bool lengths_change(const Job &job);
bool is_masked(const Job &job);
/** Whether each output leaves out the elements past a length of its own. */
bool ends_early(const Job &job);
/** Whether each element must be loaded on its own. */
bool takes_single_elements(const Job &job);
/** The bytes of one channel of an operand: the unit of its strides. */
inline size_t element_bytes(const Job &job, size_t operand)
{
    return data_size_from_type(job.tensors[operand].data_type());
}
/** Whether some position or count needs more than 31 bits. */
bool has_wide_indices(const Job &job);
/** At least the size of the program's accumulator_t. */
uint64_t entry_bytes(const Job &job);
/** Refuses a job whose output has another type than its input, as ACL's classes do. */
Job in_acl_types(Job job);
/** The axis of one of the input's dimensions. Refuses a length past the largest. */
Axis axis_of(const TensorInfo &input, size_t dimension, bool reduced);
/** One whose axes are the input's dimensions, and that has no other operand yet. */
Job job_on(const Operation &operation, const TensorInfo &input, AxisSet reduced);
/** Gives the job an operand whose dimension d lies along axes[first_axis + d]. A length of 1 is broadcast. */
void add_operand(Job &job, size_t operand, const TensorInfo &tensor, size_t first_axis = 0);
} // namespace clfold::detail
