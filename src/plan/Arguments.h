#pragma once

#include "src/plan/Launch.h"

namespace clfold::detail
{
/** The operands whose buffers the kernel takes, in order. The workspace follows them, if the launch has one. */
std::vector<size_t> touched_operands(const Launch &launch);

/** The kernel's first argument: arguments_t in engine/entry.cl. It starts with a word for each buffer, which is left
 *  for the byte offset into that. */
std::vector<uint64_t> pack_arguments(const Job &job, const Launch &launch);
} // namespace clfold::detail
