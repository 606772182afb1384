#pragma once

#include "arm_compute/core/ITensorInfo.h"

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

    /** A line for each row, and an empty one after each plane. The tensor must be mapped. */
    void print(std::ostream &stream) const;
    /** Copies the elements of one that has this shape and type, with any strides. Both must be mapped. */
    void copy_from(const ITensor &source);

    uint8_t *ptr_to_element(const Coordinates &position) const
    {
        if (buffer() == nullptr)
            throw std::runtime_error("the tensor is not mapped: call map() before reading or writing its elements");
        return buffer() + info()->offset_element_in_bytes(position);
    }
};
} // namespace clfold
