#include "arm_compute/core/Types.h"

namespace clfold
{
namespace
{
struct TypeFacts
{
    const char *name;
    size_t bytes;
};

TypeFacts facts_of(DataType type)
{
    // In the enumeration's order.
    constexpr std::array<TypeFacts, 17> table{{{"UNKNOWN", 0},
                                               {"U8", 1},
                                               {"S8", 1},
                                               {"QASYMM8", 1},
                                               {"QASYMM8_SIGNED", 1},
                                               {"S16", 2},
                                               {"U32", 4},
                                               {"S32", 4},
                                               {"S64", 8},
                                               {"BFLOAT16", 2},
                                               {"F16", 2},
                                               {"F32", 4},
                                               {"F64", 8},
                                               {"U16", 2},
                                               {"U64", 8},
                                               {"QSYMM16", 2},
                                               {"BOOL", 1}}};
    const auto index = static_cast<size_t>(type);
    return table[index < table.size() ? index : 0];
}
} // namespace

size_t data_size_from_type(DataType type)
{
    return facts_of(type).bytes;
}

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
    return stream << facts_of(type).name;
}
} // namespace clfold
