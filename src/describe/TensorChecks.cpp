#include "src/describe/TensorChecks.h"

#include "src/core/Require.h"
#include "src/describe/Dialect.h"

#include <cmath>

namespace clfold::detail
{
namespace
{
/** Keeps every sum of two sizes clear of overflow. */
constexpr size_t largest_size = SIZE_MAX / 4;
/** Keeps code - offset exact in a float. */
constexpr int32_t largest_offset = 1 << 23;

/** Asks whether some multiples of the strides, each at most its count, add up to a value in a range. */
class StrideSums
{
public:
    void add(const TensorInfo &tensor)
    {
        for (size_t d = 0; d < MAX_DIMS; ++d)
            if (tensor.dimension(d) > 1 && tensor.strides_in_bytes()[d] > 0)
                add(static_cast<int64_t>(tensor.strides_in_bytes()[d]), static_cast<int64_t>(tensor.dimension(d) - 1));
        std::sort(_terms.begin(), _terms.end(), [](const Term &a, const Term &b) { return a.stride > b.stride; });
    }

    bool reach(int64_t low, int64_t high, size_t first = 0) // NOLINT(misc-no-recursion): once for each stride
    {
        if (first == _size)
            return low <= 0 && high >= 0;
        int64_t rest = 0;
        for (size_t i = first + 1; i < _size; ++i)
            rest += _terms[i].stride * _terms[i].count;
        const auto [stride, count] = _terms[first];
        const int64_t fewest = std::max<int64_t>(0, (low - rest + stride - 1) / stride);
        for (int64_t n = fewest; n <= count && n * stride <= high; ++n)
            if (--_tries_left < 0 || reach(low - n * stride, high - n * stride, first + 1))
                return true;
        return false;
    }

private:
    struct Term
    {
        int64_t stride;
        int64_t count;
    };

    void add(int64_t stride, int64_t count)
    {
        size_t i = 0;
        while (i < _size && _terms[i].stride != stride)
            ++i;
        _size = std::max(_size, i + 1);
        _terms[i] = {stride, _terms[i].count + count};
    }

    std::array<Term, 2 * MAX_DIMS> _terms{};
    size_t _size = 0;
    int64_t _tries_left = 100000;
};

void check_quantization(const TensorInfo &tensor, const char *name)
{
    const auto [scale, offset] = tensor.quantization_info().uniform();
    // A tensor that was given no quantization holds its codes' own values.
    require(tensor.quantization_info().empty() || (std::isnormal(scale) && scale > 0), "the quantization scale of ",
            name, " is ", scale, ", and must be positive and finite");
    require(offset >= -largest_offset && offset <= largest_offset, "the quantization offset of ", name, " is ", offset,
            ", and must be within +-", largest_offset);
    require(offset == 0 || tensor.data_type() != DataType::QSYMM16, "the quantization offset of ", name, " is ", offset,
            ", and must be 0 in ", type_of(tensor));
}
} // namespace

bool is_empty(const TensorInfo &tensor)
{
    const TensorShape &shape = tensor.tensor_shape();
    return std::find(shape.begin(), shape.end(), 0) != shape.end();
}

size_t span_bytes(const TensorInfo &tensor)
{
    if (is_empty(tensor))
        return 0;
    size_t bytes = tensor.element_size();
    for (size_t d = 0; d < MAX_DIMS; ++d)
        bytes = checked_size(tensor.dimension(d) - 1, tensor.strides_in_bytes()[d], bytes);
    return bytes;
}

void check_readable(const TensorInfo &tensor, const char *name)
{
    const TensorShape &shape = tensor.tensor_shape();
    const size_t unit = data_size_from_type(tensor.data_type());
    require(unit > 0, name, " has no data type");
    require(tensor.data_type() < DataType::QSYMM8, name, " is ", tensor.data_type(),
            ", which clfold does not compute with");
    require(shape.num_dimensions() > 0, name, " has no shape");
    require(tensor.num_channels() == 1 || tensor.num_channels() == 2, name, " has ", tensor.num_channels(),
            " channels, and must have 1, or 2 if complex");
    size_t bytes = tensor.element_size();
    for (size_t d = 0; d < MAX_DIMS; ++d)
    {
        require(!__builtin_mul_overflow(bytes, std::max<size_t>(shape[d], 1), &bytes) && bytes <= largest_size,
                "the size of ", name, " overflows: its shape is ", shape_of(tensor), ", and a tensor has at most ",
                largest_size, " bytes");
        require(shape[d] == 1 || tensor.strides_in_bytes()[d] % unit == 0, name, " has strides ", ShownStrides{tensor},
                ", which are not multiples of ", unit, " bytes, as ", type_of(tensor), " needs");
    }
    const size_t offset = tensor.offset_first_element_in_bytes();
    require(offset % unit == 0, name, " has an offset of ", offset, " bytes, which is not a multiple of ", unit,
            ", as ", type_of(tensor), " needs");
    const size_t end = is_empty(tensor) ? 0 : checked_size<size_t>(1, offset, span_bytes(tensor));
    require(end <= std::min(tensor.total_size(), largest_size), name, " of shape ", shape_of(tensor), " and strides ",
            ShownStrides{tensor}, ", from byte ", offset, ", needs ", end, " bytes, but its total size is ",
            tensor.total_size());
    if (is_data_type_quantized(tensor.data_type()))
        check_quantization(tensor, name);
}

const TensorInfo &real_input(const TensorInfo *input, std::string_view operation)
{
    check_readable(not_null(input, "input"), callers_name(INPUT, "the input"));
    require(input->num_channels() == 1, operation, " does not take ", type_of(*input), " input");
    return *input;
}

void check_writable(const TensorInfo &tensor, const char *name)
{
    check_readable(tensor, name);
    if (is_empty(tensor))
        return;
    // Two elements that coincide differ in an outermost dimension d: one is in its first slice, one in a later.
    TensorShape slice = tensor.tensor_shape();
    for (size_t d = MAX_DIMS; d-- > 0;)
    {
        const size_t length = slice[d];
        if (length == 1)
            continue;
        const Strides &strides = tensor.strides_in_bytes();
        TensorInfo first;
        TensorInfo later;
        later.init(slice.set(d, length - 1), tensor.num_channels(), tensor.data_type(), strides, 0, 0);
        first.init(slice.set(d, 1), tensor.num_channels(), tensor.data_type(), strides, 0, 0);
        require(!overlap(first, 0, later, strides[d]), "elements of ", name, " share memory: its shape is ",
                shape_of(tensor), " and its strides are ", ShownStrides{tensor});
    }
}

bool same_lengths(const TensorShape &a, const TensorShape &b)
{
    return std::equal(a.begin(), a.begin() + MAX_DIMS, b.begin());
}

void check_like(const TensorInfo &tensor, const char *name, const TensorInfo &model, const char *model_name)
{
    check_readable(tensor, name);
    require(same_lengths(tensor.tensor_shape(), model.tensor_shape()), name, " has shape ", shape_of(tensor),
            ", and must have that of ", model_name, ", ", shape_of(model));
    require(tensor.data_type() == model.data_type() && tensor.num_channels() == model.num_channels(), name, " is ",
            type_of(tensor), ", and must be ", type_of(model), " like ", model_name);
    const auto [scale, offset] = tensor.quantization_info().uniform();
    const auto [model_scale, model_offset] = model.quantization_info().uniform();
    require(!is_data_type_quantized(model.data_type()) || tensor.quantization_info() == model.quantization_info(),
            "the scale and offset of ", name, " are (", scale, ", ", offset, "), and must be (", model_scale, ", ",
            model_offset, ")");
}

bool broadcasts(const TensorInfo &tensor, const TensorInfo &input)
{
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (tensor.dimension(d) != 1 && tensor.dimension(d) != input.dimension(d))
            return false;
    return true;
}

void check_broadcasts(const TensorInfo &tensor, const char *name, const TensorInfo &input)
{
    const char *const input_name = callers_name(INPUT, "the input");
    check_like(tensor, name, TensorInfo(tensor.tensor_shape(), input.num_channels(), input.data_type()), input_name);
    require(broadcasts(tensor, input), name, " has shape ", shape_of(tensor), ", which does not broadcast to that of ",
            input_name, ", ", shape_of(input));
}

bool overlap(const TensorInfo &a, size_t a_start, const TensorInfo &b, size_t b_start)
{
    const size_t b_end = b_start + span_bytes(b);
    if (is_empty(a) || is_empty(b) || b_end <= a_start || a_start + span_bytes(a) <= b_start)
        return false;
    // Count a's elements up from its first byte, and b's down from its last: they meet if the two sums close the gap.
    StrideSums sums;
    sums.add(a);
    sums.add(b);
    const auto gap = static_cast<int64_t>(b_end - 1 - a_start);
    return sums.reach(gap - static_cast<int64_t>(a.element_size() + b.element_size() - 2), gap);
}

bool same_layout(const TensorInfo &a, const TensorInfo &b)
{
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (a.dimension(d) != b.dimension(d) ||
            (a.dimension(d) > 1 && a.strides_in_bytes()[d] != b.strides_in_bytes()[d]))
            return false;
    return a.element_size() == b.element_size();
}
} // namespace clfold::detail
