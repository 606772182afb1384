#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** As many as OpenCL promises a kernel. */
using ArgumentWords = SmallVector<uint64_t, 1024 / sizeof(uint64_t)>;

/** The operands whose buffers the kernel takes, in order. The workspace follows them, if the launch has one. */
SmallVector<size_t, OPERANDS> touched_operands(const Launch &launch);

/** The kernel's first argument: arguments_t in engine/entry.cl. It starts with a word for each buffer, which is left
 *  for the byte offset into that. */
ArgumentWords pack_arguments(const Job &job, const Launch &launch);
} // namespace clfold::detail
