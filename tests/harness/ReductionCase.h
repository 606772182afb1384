#pragma once

#include "arm_compute/core/ExecutionPlan.h"
#include "arm_compute/core/ReduceInfo.h"
#include "tests/harness/TestTensor.h"

namespace clfold::validation
{
struct Element
{
    const char *name;
    DataType type;
    size_t channels = 1;
};

inline constexpr std::array<Element, 18> elements{{{"f32", DataType::F32},
                                                   {"f16", DataType::F16},
                                                   {"bf16", DataType::BFLOAT16},
                                                   {"f64", DataType::F64},
                                                   {"s32", DataType::S32},
                                                   {"s64", DataType::S64},
                                                   {"qasymm8", DataType::QASYMM8},
                                                   {"qasymm8_signed", DataType::QASYMM8_SIGNED},
                                                   {"u8", DataType::U8},
                                                   {"s8", DataType::S8},
                                                   {"c64", DataType::F32, 2},
                                                   {"c128", DataType::F64, 2},
                                                   {"bool", DataType::BOOL},
                                                   {"s16", DataType::S16},
                                                   {"u16", DataType::U16},
                                                   {"u32", DataType::U32},
                                                   {"u64", DataType::U64},
                                                   {"qsymm16", DataType::QSYMM16}}};

/** A dense tensor; a quantized one gets an odd offset and a scale that is no power of two. */
TensorInfo dense(const TensorShape &shape, const Element &element);

struct ReductionCase
{
    ReduceInfo info;
    TensorInfo input;
    View output_view{};
    /** Whether NaNs and infinities are strewn over the input. */
    bool special_values = false;
    /** It then runs at these too. The input must say which lengths change, and the output keep its dimensions. */
    std::vector<TensorShape> later_shapes{};
};

/** Values that keep the operation's result in range, and that tie often where ties matter. */
std::function<Real()> values_for(const ReductionCase &test, Random &random);

/** The output that the library would make, under the case's view, with a quantization that can hold the results. */
TensorInfo output_for(const ReductionCase &test);

/** Runs CLReduce on random data, and checks every output and every other byte of its buffer. */
ExecutionPlan check(const ReductionCase &test, Random &random);

/** Runs CLReduce on these values, checks it likewise, and returns the output's. */
std::vector<Real> reduce(const TensorInfo &input, const std::vector<Real> &values, const ReduceInfo &info,
                         const TensorInfo &output = {});
} // namespace clfold::validation
