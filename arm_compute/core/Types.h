#pragma once

#include "arm_compute/core/Coordinates.h"
#include "arm_compute/core/DataLayout.h"
#include "arm_compute/core/Error.h"
#include "arm_compute/core/Half.h"
#include "arm_compute/core/PoolingInfo.h"
#include "arm_compute/core/QuantizationInfo.h"
#include "arm_compute/core/Strides.h"
#include "arm_compute/core/TensorShape.h"

namespace clfold
{
/** The type of one channel of an element. A complex tensor is F32 or F64 with two channels. */
enum class DataType
{
    UNKNOWN,
    U8,
    S8,
    QASYMM8,
    QASYMM8_SIGNED,
    S16,
    U32,
    S32,
    S64,
    BFLOAT16,
    F16,
    F32,
    F64,
    U16,
    U64,
    QSYMM16, ///< Quantized, with an offset of 0.
    BOOL,    ///< A byte that is true unless it is 0.
    QSYMM8,  ///< Tensors may have this and the rest, for an app's own kernels. clfold's functions refuse them.
    QSYMM8_PER_CHANNEL,
    QASYMM16
};

/** A type with one channel. */
enum class Format
{
    UNKNOWN,
    U8,
    S16,
    U16,
    S32,
    U32,
    BFLOAT16,
    F16,
    F32
};

/** For each dimension of a result, the one that it comes from. */
using PermutationVector = Strides;

enum class ReductionOperation
{
    ARG_IDX_MAX,
    ARG_IDX_MIN,
    MEAN_SUM,
    PROD,
    SUM_SQUARE,
    SUM,
    MIN,
    MAX,
    L1,              ///< The sum of magnitudes; of |re| + |im| if complex.
    L2,              ///< The root of the sum of squares.
    ABS_MAX,         ///< The largest magnitude.
    ARG_IDX_ABS_MAX, ///< Its index; by |re| + |im| if complex.
    LOG_SUM,         ///< log(sum(x)).
    LOG_SUM_EXP,     ///< log(sum(exp(x))).
    VARIANCE,        ///< With divisor n, less ReduceInfo::correction.
    MIN_MAX,         ///< This and the rest have two results.
    MIN_WITH_INDEX,
    MAX_WITH_INDEX,
    MEAN_VARIANCE
};

/** Elements around the first two dimensions of a tensor. */
struct BorderSize
{
    constexpr BorderSize() = default;
    explicit constexpr BorderSize(unsigned int all) : BorderSize(all, all) {}
    constexpr BorderSize(unsigned int top_bottom, unsigned int left_right)
        : BorderSize(top_bottom, left_right, top_bottom, left_right)
    {}
    constexpr BorderSize(unsigned int above, unsigned int after, unsigned int below, unsigned int before)
        : top(above), right(after), bottom(below), left(before)
    {}

    constexpr bool empty() const { return *this == BorderSize(); }
    constexpr bool operator==(const BorderSize &other) const
    {
        return top == other.top && right == other.right && bottom == other.bottom && left == other.left;
    }
    constexpr bool operator!=(const BorderSize &other) const { return !(*this == other); }

    unsigned int top = 0;
    unsigned int right = 0;
    unsigned int bottom = 0;
    unsigned int left = 0;
};

using PaddingSize = BorderSize;

/** The bytes of one channel; 0 for UNKNOWN. */
inline size_t data_size_from_type(DataType type)
{
    // In the enumeration's order.
    static constexpr std::array<uint8_t, 20> sizes{0, 1, 1, 1, 1, 2, 4, 4, 8, 2, 2, 4, 8, 2, 8, 2, 1, 1, 1, 2};
    const auto index = static_cast<size_t>(type);
    return index < sizes.size() ? sizes[index] : 0;
}

CLFOLD_API DataType data_type_from_format(Format format);
CLFOLD_API bool is_data_type_float(DataType type);
CLFOLD_API bool is_data_type_quantized(DataType type);
/** Prints the enumerator's name. */
CLFOLD_API std::ostream &operator<<(std::ostream &stream, DataType type);
} // namespace clfold
