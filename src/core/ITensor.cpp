#include "arm_compute/core/Validate.h"

#include <cstring>

namespace clfold
{
namespace
{
template <typename T>
T load(const uint8_t *address)
{
    T value;
    std::memcpy(static_cast<void *>(&value), address, sizeof(value));
    return value;
}

void print_channel(std::ostream &stream, DataType type, const uint8_t *address)
{
    using T = DataType;
    const size_t size = data_size_from_type(type);
    uint64_t bits = 0;
    std::memcpy(&bits, address, size);
    const uint64_t sign = uint64_t{1} << (8 * size - 1);
    const bool is_unsigned = type == T::U8 || type == T::U16 || type == T::U32 || type == T::U64 || type == T::BOOL ||
                             type == T::QASYMM8 || type == T::QASYMM16;
    if (type == T::F64)
        stream << load<double>(address);
    else if (type == T::F16)
        stream << static_cast<float>(load<StoredHalf>(address));
    else if (bits <<= type == T::BFLOAT16 ? 16U : 0U; is_data_type_float(type))
        stream << load<float>(reinterpret_cast<const uint8_t *>(&bits));
    else if (is_unsigned)
        stream << bits;
    else
        stream << static_cast<int64_t>((bits ^ sign) - sign);
}
} // namespace

void ITensor::print(std::ostream &stream) const
{
    const TensorInfo &own = *info();
    const auto print_element = [&](const Coordinates &position) {
        for (size_t channel = 0; channel < own.num_channels(); ++channel)
            print_channel(stream << (position.x() > 0 || channel > 0 ? " " : ""), own.data_type(),
                          ptr_to_element(position) + channel * data_size_from_type(own.data_type()));
        const auto ends = [&](size_t d) { return static_cast<size_t>(position[d]) + 1 == own.dimension(d); };
        stream << (!ends(0) ? "" : ends(1) ? "\n\n" : "\n");
    };
    execute_window_loop(calculate_max_window(own), print_element);
}

void ITensor::copy_from(const ITensor &source)
{
    ARM_COMPUTE_ERROR_ON_MISMATCHING_SHAPES(this, &source);
    ARM_COMPUTE_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(&source, info()->num_channels(), info()->data_type());
    const Window window = calculate_max_window(*info());
    Iterator from(&source, window);
    Iterator to(this, window);
    execute_window_loop(
        window, [&, size = info()->element_size()](const Coordinates &) { std::memmove(to.ptr(), from.ptr(), size); },
        from, to);
}
} // namespace clfold
