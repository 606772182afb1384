#pragma once

#include "src/describe/Job.h"

namespace clfold::detail
{
using DataTypes = SmallVector<DataType, 8>;

/** The types that an operation can write for an input, the default first. Refuses an input that it does not take. */
DataTypes output_types(const Operation &operation, const TensorInfo &input);

/** The narrowest arithmetic that keeps the promised accuracy over @p count elements, and that of @p accumulator. */
Arithmetic choose_arithmetic(const Operation &operation, const TensorInfo &input, DataType output, uint64_t count,
                             DataType accumulator);

/** That of a layer. */
Arithmetic real_arithmetic(const TensorInfo &input);

/** A number as the job's real_t. Refuses one that is not finite there. */
uint64_t real_bits(const Job &job, double value, const char *name);

/** Sets what logits are multiplied by, once the job has its quantization and any mask. */
void set_beta(Job &job, double beta);

/** Sets what a mean divides by: @p divisor or, if that is 0, the @p count of its elements. */
void set_divisor(Job &job, uint32_t divisor, uint64_t count);

/** Sets what a result is multiplied by, and then what a reduction's source is or what a layer adds. */
void set_factors(Job &job, double alpha, double beta);

/** Sets the scales and zeros that the job's input and output are read and written with. */
void set_quantization(Job &job);
/** A scale of 1 if it has none. */
UniformQuantizationInfo quantization_of(const TensorInfo &tensor);
} // namespace clfold::detail
