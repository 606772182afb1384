#pragma once

#include <cstdint>

namespace clfold::detail
{
/** Narrowed when it is bound, if the program's indices have 32 bits. */
using index_t = uint64_t;

#include "cl_kernels/arguments.h"
} // namespace clfold::detail
