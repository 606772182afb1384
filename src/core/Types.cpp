#include "arm_compute/core/Types.h"

namespace clfold
{
bool is_data_type_float(DataType type)
{
    return type == DataType::BFLOAT16 || type == DataType::F16 || type == DataType::F32 || type == DataType::F64;
}

bool is_data_type_quantized(DataType type)
{
    return type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED || type == DataType::QSYMM16;
}

std::ostream &operator<<(std::ostream &stream, DataType type)
{
    // In the enumeration's order.
    constexpr std::array names{
        "UNKNOWN", "U8",  "S8",  "QASYMM8", "QASYMM8_SIGNED", "S16", "U32", "S32", "S64", "BFLOAT16", "F16",
        "F32",     "F64", "U16", "U64",     "QSYMM16",        "BOOL"};
    const auto index = static_cast<size_t>(type);
    return stream << names[index < names.size() ? index : 0];
}
} // namespace clfold
