#pragma once

#include "src/plan/traversals/Walk.h"

namespace clfold::detail
{
/** See cl_kernels/traversals/rows.cl. */
struct Rows : Walk
{
    /** Steps whose scale and bias a layer loads together. */
    uint64_t ahead = 1;
};

Rows shape_rows(const Layout &layout);
Launch launch_rows(const Layout &layout, const Rows &rows);
/** Single loads, whose program is the same for all lengths and strides. */
Launch launch_plain_rows(const Layout &layout);
} // namespace clfold::detail
