#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace clfold::detail
{
/** Whether some length is 0. */
bool is_empty(const TensorInfo &tensor);
bool same_lengths(const TensorShape &a, const TensorShape &b);
/** Whether each length is 1 or the input's. */
bool broadcasts(const TensorInfo &tensor, const TensorInfo &input);

/** The bytes from a tensor's first element to the end of its last. */
size_t span_bytes(const TensorInfo &tensor);

/** Refuses a tensor that is undescribed, too large, misaligned, badly quantized or longer than its total size. */
void check_readable(const TensorInfo &tensor, const char *name);

/** Refuses, as well, an input that is null or complex. */
const TensorInfo &real_input(const TensorInfo *input, std::string_view operation);

/** Refuses, as well, a tensor in which two elements share memory. */
void check_writable(const TensorInfo &tensor, const char *name);

/** Refuses a tensor that is not readable, or that differs from @p model in shape, type or quantization. */
void check_like(const TensorInfo &tensor, const char *name, const TensorInfo &model, const char *model_name);

/** As check_like() against the input, but a length of 1 may stand for any. */
void check_broadcasts(const TensorInfo &tensor, const char *name, const TensorInfo &input);

/** Whether two tensors share a byte, when their first elements lie at these places in one buffer.
 *  Layouts too tangled to settle quickly count as overlapping. */
bool overlap(const TensorInfo &a, size_t a_start, const TensorInfo &b, size_t b_start);

/** Whether the elements of two tensors lie alike, from their first on. */
bool same_layout(const TensorInfo &a, const TensorInfo &b);
} // namespace clfold::detail
