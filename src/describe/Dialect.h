#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "src/describe/Contract.h"

namespace clfold::detail
{
/** How a caller writes things, so that its errors show what it typed. The defaults are the C++ classes'. */
struct Dialect
{
    /** Whether shapes and axes start from the outermost, and strides count elements. */
    bool row_major = false;
    /** Null for the enumerator's name. */
    std::string (*type_name)(DataType type, size_t channels) = nullptr;
    /** Empty for an operand's usual name. */
    std::array<std::string, OPERANDS> names{};
};

/** The shape of @p rank lengths that start from the outermost. Its outer lengths of 1 count as dimensions. */
TensorShape row_major_shape(const size_t *lengths, size_t rank);

/** This thread's errors are in a dialect while this lives. */
class Speaking
{
public:
    explicit Speaking(const Dialect &dialect);
    Speaking(const Speaking &) = delete;
    Speaking &operator=(const Speaking &) = delete;
    ~Speaking();

private:
    const Dialect *_before;
};

/** The caller's name for an operand, or else @p usual. */
const char *callers_name(size_t operand, const char *usual);

// These are put into words only when they are printed, as most checks pass.
struct ShownShape
{
    const TensorShape &shape;
};
struct ShownStrides
{
    const TensorInfo &tensor;
};
struct ShownType
{
    DataType type;
    size_t channels;
};
struct ShownAxis
{
    size_t dimension;
    size_t rank;
};

inline ShownShape shape_of(const TensorInfo &tensor)
{
    return {tensor.tensor_shape()};
}
inline ShownType type_of(const TensorInfo &tensor)
{
    return {tensor.data_type(), tensor.num_channels()};
}
inline ShownType shown(DataType type)
{
    return {type, 1};
}

std::ostream &operator<<(std::ostream &stream, ShownShape shown);
std::ostream &operator<<(std::ostream &stream, ShownStrides shown);
std::ostream &operator<<(std::ostream &stream, ShownType shown);
std::ostream &operator<<(std::ostream &stream, ShownAxis shown);
} // namespace clfold::detail
