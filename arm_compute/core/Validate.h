#pragma once

#include "arm_compute/core/TensorInfo.h"

#include <initializer_list>

/** The checks behind ACL's macros. Each takes tensors, or their infos. */
namespace clfold::checks
{
struct Described
{
    Described(const ITensorInfo *of_info) : info(of_info) {}
    Described(const ITensor *tensor) : info(tensor == nullptr ? nullptr : tensor->info()) {}

    const ITensorInfo *info;
};

/** The error starts with the name of the @p function that asks. */
CLFOLD_API Status none_null(const char *function, std::initializer_list<const void *> pointers);
CLFOLD_API Status same_shapes(const char *function, std::initializer_list<Described> tensors);
CLFOLD_API Status same_types(const char *function, std::initializer_list<Described> tensors);
/** With 0 @p channels it may have any number. */
CLFOLD_API Status type_among(const char *function, Described tensor, size_t channels,
                             std::initializer_list<DataType> types);
} // namespace clfold::checks

#define ARM_COMPUTE_ERROR_ON_NULLPTR(...)                                                                              \
    ARM_COMPUTE_ERROR_THROW_ON(::clfold::checks::none_null(__func__, {__VA_ARGS__}))
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_SHAPES(...)                                                                   \
    ARM_COMPUTE_ERROR_THROW_ON(::clfold::checks::same_shapes(__func__, {__VA_ARGS__}))
#define ARM_COMPUTE_ERROR_ON_MISMATCHING_DATA_TYPES(...)                                                               \
    ARM_COMPUTE_ERROR_THROW_ON(::clfold::checks::same_types(__func__, {__VA_ARGS__}))
#define ARM_COMPUTE_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(tensor, channels, ...)                                           \
    ARM_COMPUTE_ERROR_THROW_ON(::clfold::checks::type_among(__func__, tensor, channels, {__VA_ARGS__}))
#define ARM_COMPUTE_ERROR_ON_DATA_TYPE_NOT_IN(tensor, ...)                                                             \
    ARM_COMPUTE_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(tensor, 0, __VA_ARGS__)

#define ARM_COMPUTE_RETURN_ERROR_ON_NULLPTR(...)                                                                       \
    ARM_COMPUTE_RETURN_ON_ERROR(::clfold::checks::none_null(__func__, {__VA_ARGS__}))
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_SHAPES(...)                                                            \
    ARM_COMPUTE_RETURN_ON_ERROR(::clfold::checks::same_shapes(__func__, {__VA_ARGS__}))
#define ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DATA_TYPES(...)                                                        \
    ARM_COMPUTE_RETURN_ON_ERROR(::clfold::checks::same_types(__func__, {__VA_ARGS__}))
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(tensor, channels, ...)                                    \
    ARM_COMPUTE_RETURN_ON_ERROR(::clfold::checks::type_among(__func__, tensor, channels, {__VA_ARGS__}))
#define ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_NOT_IN(tensor, ...)                                                      \
    ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(tensor, 0, __VA_ARGS__)
