#pragma once

#include "src/plan/Job.h"

namespace clfold::detail
{
/** The types that an operation can write for an input, the default first. Refuses an input that it does not take. */
std::vector<DataType> output_types(const Operation &operation, const TensorInfo &input);

/** The narrowest arithmetic that keeps the promised accuracy over @p count elements. */
Arithmetic choose_arithmetic(const Operation &operation, const TensorInfo &input, DataType output, uint64_t count);

/** Sets the scales and zeros that the job's input and output are read and written with. */
void set_quantization(Job &job);
} // namespace clfold::detail
