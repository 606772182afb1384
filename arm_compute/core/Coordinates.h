#pragma once

#include "arm_compute/core/Dimensions.h"

namespace clfold
{
/** The position of an element, or a list of axes. */
class Coordinates : public Dimensions<int>
{
public:
    using Dimensions::Dimensions;
};
} // namespace clfold
