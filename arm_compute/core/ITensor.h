#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace clfold
{
/** A tensor's description and, while it is mapped, its memory. */
class CLFOLD_API ITensor
{
public:
    virtual ~ITensor() = default;

    virtual ITensorInfo *info() const = 0;
    /** The start of the mapped buffer, or null. */
    virtual uint8_t *buffer() const = 0;

    uint8_t *ptr_to_element(const Coordinates &position) const
    {
        if (buffer() == nullptr)
            throw std::runtime_error("the tensor is not mapped: call map() before reading or writing its elements");
        return buffer() + info()->offset_element_in_bytes(position);
    }
};
} // namespace clfold
