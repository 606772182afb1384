#pragma once

#include "arm_compute/core/Types.h"

#include <string_view>

namespace clfold::tool
{
/** An element type as the tool names it. */
struct ElementType
{
    std::string_view name;
    DataType type = DataType::UNKNOWN;
    size_t channels = 1;
    /** NumPy's name for it and its code in a .npy file, if it has them. */
    std::string_view numpy_name;
    std::string_view npy_code;

    size_t bytes() const { return data_size_from_type(type) * channels; }
};

inline constexpr std::array<ElementType, 18> element_types{{
    {"f16", DataType::F16, 1, "float16", "f2"},
    {"bf16", DataType::BFLOAT16, 1, "bfloat16", ""},
    {"f32", DataType::F32, 1, "float32", "f4"},
    {"f64", DataType::F64, 1, "float64", "f8"},
    {"s32", DataType::S32, 1, "int32", "i4"},
    {"u32", DataType::U32, 1, "uint32", "u4"},
    {"s64", DataType::S64, 1, "int64", "i8"},
    {"u8", DataType::U8, 1, "uint8", "u1"},
    {"s8", DataType::S8, 1, "int8", "i1"},
    {"qasymm8", DataType::QASYMM8, 1, "", "u1"},
    {"qasymm8_signed", DataType::QASYMM8_SIGNED, 1, "", "i1"},
    {"c64", DataType::F32, 2, "complex64", "c8"},
    {"c128", DataType::F64, 2, "complex128", "c16"},
    {"bool", DataType::BOOL, 1, "bool", "b1"},
    {"s16", DataType::S16, 1, "int16", "i2"},
    {"u16", DataType::U16, 1, "uint16", "u2"},
    {"u64", DataType::U64, 1, "uint64", "u8"},
    {"qsymm16", DataType::QSYMM16, 1, "", "i2"},
}};

inline const ElementType &element_type(DataType type, size_t channels = 1)
{
    for (const ElementType &entry : element_types)
        if (entry.type == type && entry.channels == channels)
            return entry;
    throw std::runtime_error("the tool has no name for this type");
}
} // namespace clfold::tool
