#include "src/describe/Dialect.h"

namespace clfold::detail
{
namespace
{
/** Null for the classes' own. */
thread_local const Dialect *spoken = nullptr;

bool is_row_major()
{
    return spoken != nullptr && spoken->row_major;
}

std::ostream &print_in_order(std::ostream &stream, const Dimensions<size_t> &values, size_t rank, size_t unit)
{
    stream << '(';
    for (size_t n = 0; n < rank; ++n)
        stream << (n == 0 ? "" : ", ") << values[is_row_major() ? rank - 1 - n : n] / unit;
    return stream << ')';
}
} // namespace

TensorShape row_major_shape(const size_t *lengths, size_t rank)
{
    TensorShape shape(1);
    shape.remove_dimension(0);
    for (size_t d = 0; d < rank; ++d)
        shape.set(d, lengths[rank - 1 - d], false);
    return shape;
}

Speaking::Speaking(const Dialect &dialect) : _before(std::exchange(spoken, &dialect)) {}

Speaking::~Speaking()
{
    spoken = _before;
}

const char *callers_name(size_t operand, const char *usual)
{
    return spoken == nullptr || spoken->names.at(operand).empty() ? usual : spoken->names[operand].c_str();
}

std::ostream &operator<<(std::ostream &stream, ShownShape shown)
{
    const size_t least = is_row_major() ? 0 : shown.shape.num_dimensions();
    return print_in_order(stream, shown.shape, std::max(least, shown.shape.rank()), 1);
}

std::ostream &operator<<(std::ostream &stream, ShownStrides shown)
{
    const TensorInfo &tensor = shown.tensor;
    return print_in_order(stream, tensor.strides_in_bytes(), tensor.tensor_shape().rank(),
                          is_row_major() ? tensor.element_size() : 1);
}

std::ostream &operator<<(std::ostream &stream, ShownType shown)
{
    if (spoken != nullptr && spoken->type_name != nullptr)
        return stream << spoken->type_name(shown.type, shown.channels);
    return stream << (shown.channels == 2 ? "complex " : "") << shown.type;
}

std::ostream &operator<<(std::ostream &stream, ShownAxis shown)
{
    return stream << (is_row_major() ? shown.rank - 1 - shown.dimension : shown.dimension);
}
} // namespace clfold::detail
