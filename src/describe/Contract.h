#pragma once

#include <cstdint>

namespace clfold::detail
{
/** Narrowed when it is bound, if the program's indices have 32 bits. */
using index_t = uint64_t;

#include "cl_kernels/contract/arguments.h"

/** The widest single load. Wider ones halve a Mali-G610's bandwidth. */
constexpr uint64_t vector_bytes = 16;

/** What divides by @p value, from 1 up, in a kernel's integers of 64 bits or else of 32. */
divisor_t divisor_of(uint64_t value, bool wide);
} // namespace clfold::detail
