#pragma once

#include "arm_compute/core/Dimensions.h"

namespace clfold
{
/** The bytes between neighbours along each dimension. */
class Strides : public Dimensions<size_t>
{
public:
    using Dimensions::Dimensions;
};
} // namespace clfold
