#include "arm_compute/core/Types.h"

namespace clfold
{
DataType data_type_from_format(Format format)
{
    using T = DataType;
    constexpr std::array types{T::UNKNOWN, T::U8, T::S16, T::U16, T::S32, T::U32, T::BFLOAT16, T::F16, T::F32};
    return types.at(static_cast<size_t>(format));
}

bool is_data_type_float(DataType type)
{
    return type == DataType::BFLOAT16 || type == DataType::F16 || type == DataType::F32 || type == DataType::F64;
}

bool is_data_type_quantized(DataType type)
{
    return type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED || type == DataType::QSYMM16 ||
           type >= DataType::QSYMM8;
}

std::ostream &operator<<(std::ostream &stream, DataType type)
{
    // In the enumeration's order.
    constexpr std::array names{"UNKNOWN",
                               "U8",
                               "S8",
                               "QASYMM8",
                               "QASYMM8_SIGNED",
                               "S16",
                               "U32",
                               "S32",
                               "S64",
                               "BFLOAT16",
                               "F16",
                               "F32",
                               "F64",
                               "U16",
                               "U64",
                               "QSYMM16",
                               "BOOL",
                               "QSYMM8",
                               "QSYMM8_PER_CHANNEL",
                               "QASYMM16"};
    const auto index = static_cast<size_t>(type);
    return stream << names[index < names.size() ? index : 0];
}
} // namespace clfold
