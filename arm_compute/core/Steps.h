#pragma once

#include "arm_compute/core/Dimensions.h"

namespace clfold
{
/** The elements that a kernel takes at once along each dimension. Those not given are 1. */
class Steps : public Dimensions<unsigned int>
{
public:
    template <typename... Ts>
    Steps(Ts... steps) : Dimensions(steps...)
    {
        std::fill(_values.data() + _num_dimensions, _values.data() + MAX_DIMS, 1);
    }
};
} // namespace clfold
